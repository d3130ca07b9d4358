import pytest

from tankfold.web import bundle, pages

# For each module, its exports as the browser reads its file, and as the joined script makes them.
BOTH_WAYS = """async ([folder, names]) => {
  const shown = (module) => Object.fromEntries(
    Object.entries(module).map(([name, value]) => [name, JSON.stringify(value, (_, part) =>
      typeof part === "function" ? String(part) : part)]));
  const { $load } = await import(`${folder}app.js?open`);
  const own = await Promise.all(names.map((name) => import(folder + name)));
  return [own.map(shown), names.map((name) => shown($load(name, folder)))];
}"""
MODULES = {
    "main.js": """import { a as first, b, c, d } from "./lib/all.js";
import e from "./lib/e.js";
import g from "./g.js";
globalThis.found = [first, b(), d.name, c, e(), g()];
""",
    "lib/all.js": 'export * from "../f.js";\nexport const a = 1;\nexport function b() {\n  return a + 1;\n}',
    "f.js": "var x=3;export{x as c};export async function d() {}",
    "lib/e.js": 'import{c as n}from"../f.js";export default function(){return n+1}',
    "g.js": "const early = G.name;\nexport default function G() {\n  return early;\n}",
    "unused.js": "throw new Error();",
}


def test_a_page_needs_few_files_and_each_module_is_joined_as_the_browser_reads_it(page, app):
    """The joined script would take a missing name for `undefined`. The browser refuses to link it."""
    files = set()
    page.on("request", lambda request: files.add(request.url.removeprefix(app.static)))
    page.goto("/#/arena")
    page.get_by_role("heading", name="Arena", exact=True).wait_for()
    assert {name for name in files if name.endswith((".js", ".css"))} == {"app.js", "theme.js", "css/app.css"}

    opened = page.request.get(f"{app.static}app.js").text() + "export { $load };"
    page.route("**/app.js?open", lambda route: route.fulfill(body=opened, content_type="text/javascript"))
    names = [path.relative_to(pages._STATIC).as_posix() for path in pages._STATIC.rglob("*.js")]
    own, joined = (
        dict(zip(names, one, strict=True)) for one in page.evaluate(BOTH_WAYS, [app.static, names])
    )
    assert "function Arena" in joined["pages/arena/index.js"]["default"]
    assert joined == own


def test_each_form_of_import_and_export_is_joined(browser):
    with browser.new_context() as context:
        page = context.new_page()
        code = bundle.script(MODULES, "main.js").replace("import.meta.url", '"http://localhost/app.js"')
        assert page.evaluate(f"() => {{ {code}; return found; }}") == [1, 2, "d", 3, 4, "G"]


@pytest.mark.parametrize(
    "text",
    [
        "export let a = 1;",
        "export class A {}",
        "export const { a } = b;",
        'export { a } from "./b.js";',
        'import * as b from "./b.js";',
        "import { a } from './b.js';",
        'import "./b.js";',
        'const b = import("./b.js");',
        'const icon = import.meta.resolve("./icon.svg");',
    ],
)
def test_other_forms_are_refused(text):
    with pytest.raises(ValueError, match=r"lib/a\.js cannot be joined"):
        bundle.script({"main.js": "", "lib/a.js": text}, "main.js")

from tankfold.web import bundle

IMPORT_ALL = """async (folder) => {
  const { PAGES } = await import(`${folder}pages/index.js`);
  const pages = await Promise.all(PAGES.map(({ name }) => import(`${folder}pages/${name}/index.js`)));
  return pages.map((page) => typeof page.default);
}"""
MODULES = {
    "main.js": """import { a as first, b, c, d } from "./lib/all.js";
import e from "./lib/e.js";
globalThis.found = [first, b(), d.name, c, e()];
""",
    "lib/all.js": 'export * from "../f.js";\nexport const a = 1;\nexport function b() {\n  return a + 1;\n}',
    "f.js": "var x=3;export{x as c};export async function d() {}",
    "lib/e.js": 'import{c as n}from"../f.js";export default function(){return n+1}',
    "unused.js": "throw new Error();",
}


def test_a_page_needs_few_files_and_every_name_imported_exists(page, app):
    """The joined script would take a missing name for `undefined`, so the browser links the modules too."""
    files = set()
    page.on("request", lambda request: files.add(request.url.removeprefix(app.static)))
    page.goto("/#/arena")
    page.get_by_role("heading", name="Arena", exact=True).wait_for()
    assert {name for name in files if name.endswith((".js", ".css"))} == {"app.js", "theme.js", "css/app.css"}
    assert page.evaluate(IMPORT_ALL, app.static) == ["function"] * 8


def test_each_form_of_import_and_export_is_joined(browser):
    with browser.new_context() as context:
        page = context.new_page()
        code = bundle.script(MODULES, "main.js").replace("import.meta.url", '"http://localhost/app.js"')
        assert page.evaluate(f"() => {{ {code}; return found; }}") == [1, 2, "d", 3, 4]

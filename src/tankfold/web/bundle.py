"""The pages' modules as one script. A browser spends longer on fifty small files than on running them.

Only these forms are known, at the start of a line or after a statement: `import {a, b as c} from "x";`,
`import a from "x";`, `export {a as b}`, `export * from "x";`, `export default`, `export const a` and
`export function a`; and anywhere `await import(`. Other forms are refused. Modules must not import each other
in a circle, and only the main one has `import.meta`. A test holds each module to the browser's reading of it.
"""

import json
import re
from collections.abc import Mapping

_START = r"(?m)(?:^|(?<=[;}]))"
_IMPORT = re.compile(_START + r'import ?(?:\{([^}]*)\}|(\w+)) ?from ?("[^"]+");')
_LIST = re.compile(_START + r"export ?\{([^}]*)\}(?!\s*from\b);?")
_ALL = re.compile(_START + r'export \* from ("[^"]+");')
_NAMED_DEFAULT = re.compile(_START + r"export default (?=(?:class|(?:async )?function) (\w+))")
_DEFAULT = re.compile(_START + "export default ")
_DECLARED = re.compile(_START + r"export (?=(?:const|(?:async )?function) (\w+))")
_LATER = re.compile(r"(?<=await )import(?=\()")
# A bare `import(` would load a second copy of each module, with state of its own.
_UNKNOWN = re.compile(r"^ *(?:import|export)[ {*\"'].*|\bimport\(.*", re.MULTILINE)
# A module runs when it is first needed, so a page that is not opened costs next to nothing.
_LOADER = """const $sources = new Map(), $made = new Map();
const $module = (name, source) => $sources.set(new URL(name, import.meta.url).href, source);
function $load(path, from) {
  const { href } = new URL(path, from);
  if (!$made.has(href)) $made.set(href, $sources.get(href)((other) => $load(other, href), {}));
  return $made.get(href);
}
"""


def script(modules: Mapping[str, str], main: str) -> str:
    """`modules` are texts by their paths. The script must be served from the folder of `main`."""
    parts = []
    for name, text in modules.items():
        body = _body(text)
        if found := _UNKNOWN.search(body) or (name != main and re.search(r"\bimport\.meta\b", body)):
            raise ValueError(f"{name} cannot be joined to the other modules: {found[0][:80]}")
        parts.append(f"$module({json.dumps(name)}, ($use, $own) => {{\n{body}\n}});\n")
    return f"{_LOADER}{''.join(parts)}$load({json.dumps(main)}, import.meta.url);\n"


def _body(text: str) -> str:
    listed = [name for names in _LIST.findall(text) for name in names.split(",") if name.strip()]
    fields = [*_DECLARED.findall(text), *(": ".join(reversed(name.split(" as "))) for name in listed)]
    fields += [f"default: {name}" for name in _NAMED_DEFAULT.findall(text)]
    text = _IMPORT.sub(_imported, _LATER.sub("$use", text))
    text = _ALL.sub(r"Object.assign($own, $use(\1));", _NAMED_DEFAULT.sub("", text))
    text = _DEFAULT.sub("$own.default = ", _DECLARED.sub("", _LIST.sub("", text)))
    return f"{text}\nreturn Object.assign($own, {{ {', '.join(fields)} }});"


def _imported(found: re.Match[str]) -> str:
    names, default, path = found.groups()
    fields = f"default: {default}" if default else names.replace(" as ", ": ")
    return f"const {{{fields}}} = $use({path});"

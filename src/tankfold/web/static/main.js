import { Button, Key } from "./components/controls.js";
import { Icon } from "./components/icons.js";
import { Progress } from "./components/job.js";
import { Dialog, Empty, Loading, Problem } from "./components/layout.js";
import { useLoad } from "./lib/api.js";
import { useActivity } from "./lib/jobs.js";
import { shortcuts, useKeys } from "./lib/keys.js";
import { go, href, useRoute } from "./lib/router.js";
import { html, render, useEffect, useErrorBoundary, useState } from "./lib/ui.js";
import { PAGES } from "./pages/index.js";

const JOB_PAGES = Object.assign({}, ...PAGES.map((page) => page.jobs));

function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

function Content({ page, route }) {
  const { data, error } = useLoad(async () => await import(`./pages/${page.name}/index.js`), []);
  const [fault] = useErrorBoundary(console.error);
  if (error || fault) return html`<${Problem} error=${`This page failed: ${(error ?? fault).message}. Reload it`} />`;
  return data ? html`<${data.default} route=${route} />` : html`<${Loading} />`;
}

function Activity() {
  const { jobs, compiling } = useActivity();
  return html`
    <div class="activity">
      ${compiling && html`<p class="small"><i class="spinner" /> Compiling for this computer. It happens on first use only.</p>`}
      ${jobs.map(
        (job) => html`<a key=${job.id} class="small" href=${JOB_PAGES[job.kind] && href(JOB_PAGES[job.kind])}>
          ${job.title}<${Progress} done=${job.done} total=${job.total} />
        </a>`,
      )}
    </div>
  `;
}

const Shortcuts = ({ onClose }) => html`
  <${Dialog} title="Keyboard shortcuts" onClose=${onClose}>
    <div class="shortcuts">${Object.entries(shortcuts()).map(([key, [text]]) => html`<p><${Key} name=${key} />${text}</p>`)}</div>
  <//>
`;

function App() {
  const route = useRoute();
  const [helping, setHelping] = useState(false);
  const page = route.page ? PAGES.find(({ name }) => name === route.page) : PAGES[0];
  useEffect(() => {
    document.title = `${page?.title ?? "No such page"} · Tankfold`;
    scrollTo(0, 0);
  }, [page]);
  useKeys({
    ...Object.fromEntries(PAGES.map(({ name, title }, index) => [index + 1, [title, () => go(name)]])),
    t: ["Light or dark", switchTheme],
    "?": ["These shortcuts", () => setHelping(true)],
  });
  return html`
    <aside class="side">
      <a class="brand" href="#/"><img src=${import.meta.resolve("./icon.svg")} alt="" /><span>Tankfold</span></a>
      <nav aria-label="Pages">
        ${PAGES.map(
          (one, index) => html`
            ${one.group !== PAGES[index - 1]?.group && html`<p>${one.group}</p>`}
            <a href=${href(one.name)} aria-label=${one.title} aria-current=${one === page ? "page" : null}>
              <${Icon} name=${one.name} /><span>${one.title}</span><${Key} name=${String(index + 1)} />
            </a>
          `,
        )}
      </nav>
      <${Activity} />
      <div class="row">
        <${Button} kind="quiet" icon="theme" label="Light or dark" onClick=${switchTheme} />
        <${Button} kind="quiet" icon="keyboard" label="Keyboard shortcuts" onClick=${() => setHelping(true)} />
      </div>
    </aside>
    <main>
      ${page
        ? html`<${Content} key=${page.name} page=${page} route=${route} />`
        : html`<${Empty} title="There is no such page" text="Choose one from the list of pages." />`}
    </main>
    ${helping && html`<${Shortcuts} onClose=${() => setHelping(false)} />`}
  `;
}

// A file dropped beside its target would take the browser away from the app.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
render(html`<${App} />`, document.body);

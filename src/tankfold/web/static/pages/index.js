// Each page is a folder here, with an index.js whose default export gets the route, and a style.css.
// `jobs` are the kinds of job that it follows, with the address at which each shows.
export const PAGES = [
  { name: "library", title: "Library", group: "Study", jobs: { import: "library" } },
  { name: "review", title: "Review", group: "Study", jobs: { review: "review", "what-if": "review" } },
  { name: "drills", title: "Drills", group: "Study", jobs: { drills: "drills?source=example" } },
  { name: "spot", title: "Spot", group: "Tools", jobs: { compare: "spot" } },
  { name: "solvers", title: "Solvers", group: "Tools", jobs: { equity: "solvers/equity", pushfold: "solvers/pushfold", solve: "solvers/postflop" } },
  { name: "layouts", title: "Teach a layout", group: "Tools", jobs: { layout: "layouts" } },
  { name: "play", title: "Play", group: "Bots", jobs: { advice: "play" } },
  { name: "arena", title: "Arena", group: "Bots", jobs: { arena: "arena" } },
];

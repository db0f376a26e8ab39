// Where the site's pages are, under whatever path it was published.

export const ASSETS = new URL(".", document.currentScript.src);
export const ROOT = new URL("..", ASSETS);
export const HOME = document.body.dataset.home;

/** The address of one of the app's links, such as "/overfit?at=4". */
export function addressOf(link) {
  const [page, query] = link.slice(1).split("?");
  const file = ROOT.protocol === "file:" ? "index.html" : "";
  return `${ROOT}${page === HOME ? "" : `${page}/`}${file}${query ? `?${query}` : ""}`;
}

export const pageAt = ({ pathname }) =>
  pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "") || HOME;

// Streamlit calls `mount` on every page, and again on every change.

import { LivePlayer, showLink } from "../player/live.js";
import { element, isDarkAround } from "../player/look.js";
import { failure } from "../player/player.js";
import { EMBEDDING, Tab } from "./tab.js";

let tab;
let plotly;

function loadPlotly(src) {
  plotly ??= new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("Plotly did not load"));
    document.head.append(element("script", { src, onload: () => resolve(window.Plotly), onerror }));
  });
  return plotly;
}

function hostFor({ emptyPage, home }) {
  return {
    send: (message) => tab.send(message),
    isBusy: () => tab.outbox.length > 0,
    // Relative, for any base path. Streamlit has its opening page at the root alone.
    address: (link) => `.${link.replace(`/${home}?`, "/?")}`,
    emptyPage,
  };
}

export default function mount({ data: [data], parentElement: parent, setTriggerValue }) {
  tab ??= new Tab(data.connection);
  tab.deliver = (post) => setTriggerValue("post", post);
  const leave = () => {
    parent.live?.player.remove();
    parent.querySelector(".tv-failure")?.remove();
    Object.assign(parent, { live: undefined, latest: undefined });
  };
  // Until a new session has caught up, what is on the screen is truer than what it sends.
  if (!tab.hear(data) && (parent.live || !data.view)) return leave;
  const link = [data.link, ...EMBEDDING].filter(Boolean).join("&");
  if (!data.view) {
    leave();
    showLink(link);
    return leave;
  }
  parent.latest = data;
  loadPlotly(data.plotly)
    .then((Plotly) => {
      if (parent.latest !== data) return;
      parent.live ??= new LivePlayer(parent, Plotly, hostFor(data));
      parent.live.show(data.view, link, data.notices, isDarkAround(parent));
    })
    .catch((error) => {
      leave();
      parent.append(element("p", { role: "alert", class: "tv-failure" }, failure(error)));
    });
  return leave;
}

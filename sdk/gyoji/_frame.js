// Runs in a replay's frame in a notebook, after the page that `gyoji publish --single-file` wrote.
// It gives the replay its attributes, takes the notebook's theme, and reports the page's height.

const root = document.documentElement;
const replay = document.querySelector("gyoji-replay");
const attributes = document.querySelector("meta[name=replay-attributes]")?.getAttribute("content");
replay?.removeAttribute("expanded");
for (const [name, value] of Object.entries(JSON.parse(attributes ?? "{}"))) replay?.setAttribute(name, value);

// A notebook has its own title, so the page's buttons go below the game.
const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  body { display: flex; flex-direction: column; max-width: none; font-size: 13px; }
  main { order: -1; }
  header { gap: 6px; padding-top: 0; }
  header h1, header p { display: none; }
  header button { padding: 5px 10px; border: 1px solid #8886; border-radius: 3px; background: none; color: inherit; cursor: pointer; }
  footer { padding-top: 10px; opacity: 0.75; }`);
document.adoptedStyleSheets.push(sheet);

// The log in a frame has no address that another page could embed.
const inside = replay?.shadowRoot;
const hideEmbed = () => inside?.querySelector(".tools .embed")?.toggleAttribute("hidden", true);
if (inside) new MutationObserver(hideEmbed).observe(inside, { childList: true, subtree: true });

// On a phone, a notebook's margins leave less than a replay needs.
const NARROWEST = 340;
const fit = () => (document.body.style.zoom = String(Math.min(1, innerWidth / NARROWEST)));
addEventListener("resize", fit);
fit();

const report = () => parent.postMessage({ height: Math.ceil(root.getBoundingClientRect().height) }, "*");
new ResizeObserver(report).observe(root);
const chosenTheme = replay?.getAttribute("theme");
addEventListener("message", ({ source, data }) => {
  if (source !== parent || !["light", "dark"].includes(data)) return;
  root.style.colorScheme = chosenTheme ?? data;
  replay?.setAttribute("theme", chosenTheme ?? data);
  report();
});

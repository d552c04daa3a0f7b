// A host shows this page at the missing address, so it does not know which folder the site is in.
// It asks each folder above that address for the site's manifest, from the nearest.

async function siteFolder() {
  const names = location.pathname.split("/").filter(Boolean);
  for (let depth = names.length; depth > 0; depth--) {
    const folder = `${location.origin}/${names.slice(0, depth).join("/")}/`;
    const manifest = await fetch(`${folder}manifest.json`)
      .then((response) => response.json())
      .catch(() => null);
    if (manifest?.name === "make24") return folder;
  }
  return `${location.origin}/`;
}

// Some programs escape the # of a link, and some drop it, as in /play?v=1&cards=…
function link() {
  const { pathname, search, hash } = location;
  const escaped = pathname.match(/%(?:25){0,3}23(.+)/)?.[1];
  const screen = escaped ?? (search.includes("=") && pathname.split("/").pop());
  return hash || (screen ? `#${screen}${search}` : "");
}

const folder = await siteFolder();
const way = document.querySelector("a");
way.href = folder + link();
way.hidden = false;
// If the site's own page is what is missing, to go there would only come back here.
if (link() && folder !== location.origin + location.pathname) location.replace(way.href);

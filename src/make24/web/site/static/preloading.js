// Asks at once for the scripts of the screen that the address names, and for no other screen's.
// This stands in the page itself, which saves a round trip.

{
  const screen = location.hash.match(/[a-z]+/)?.[0] ?? "learn";
  for (const href of document.currentScript.dataset[screen]?.split(" ") ?? [])
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "modulepreload", href }),
    );
}

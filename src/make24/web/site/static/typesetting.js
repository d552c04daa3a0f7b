// Sets a worksheet in type, with the same template and fonts as the command line.

import BUILD from "./build.js";
import { imported, load } from "./loading.js";

const NO_DIAGNOSTICS = 0;

let tools = null;

async function runtime(role, files) {
  const folder = BUILD.runtimes[role];
  const module = await imported(`${folder}/typst.js`);
  await module.default({ module_or_path: await files[`${folder}/typst.wasm`] });
  return module;
}

async function setUp() {
  const files = load("typesetting");
  await Promise.all(Object.values(files));
  const builder = new (await runtime("compiler", files)).TypstCompilerBuilder();
  for (const [path, content] of Object.entries(files)) {
    if (path.includes("/fonts/")) await builder.add_raw_font(new Uint8Array(await content));
  }
  const compiler = await builder.build();
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith(".typ")) compiler.add_source(path.slice(BUILD.release.length), new TextDecoder().decode(await content));
  }
  return { compiler, renderer: await new (await runtime("renderer", files)).TypstRendererBuilder().build() };
}

// A PDF, or for a preview a picture of its first page.
export async function typeset(content) {
  const { compiler, renderer } = await (tools ??= setUp());
  const compiled = compiler.compile(`/${content.template}.typ`, [["content", JSON.stringify(content)]], content.preview ? "vector" : "pdf", NO_DIAGNOSTICS);
  if (!content.preview) return new Blob([compiled], { type: "application/pdf" });
  const session = renderer.session_from_artifact(compiled, "vector");
  const { width_pt: width, height_pt: height } = session.pages_info.page(0);
  const picture = renderer.svg_data(session, 7).replace(/viewBox="[^"]*" width="[^"]*" height="[^"]*"/, `viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"`);
  session.free();
  return new Blob([picture], { type: "image/svg+xml" });
}

// Sets a worksheet in type, with the same template and fonts as the command line.

import BUILD from "./build.js";
import { importAll, nextFiles } from "./supplies.js";

const NO_DIAGNOSTICS = 0;

let tools = null;

async function setUp() {
  postMessage({ needs: ["typesetting"] });
  const folders = [BUILD.runtimes.compiler, BUILD.runtimes.renderer];
  const [files, modules] = await Promise.all([nextFiles(), importAll(folders.map((folder) => `${folder}/typst.js`))]);
  await Promise.all(modules.map((module, index) => module.default({ module_or_path: files[`${folders[index]}/typst.wasm`] })));
  const builder = new modules[0].TypstCompilerBuilder();
  for (const [path, content] of Object.entries(files)) {
    if (path.includes("/fonts/")) await builder.add_raw_font(content);
  }
  const compiler = await builder.build();
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith(".typ")) compiler.add_source(path.slice(BUILD.release.length), new TextDecoder().decode(content));
  }
  const renderer = await new modules[1].TypstRendererBuilder().build();
  postMessage({ isReady: true });
  return { compiler, renderer };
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

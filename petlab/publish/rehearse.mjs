// node rehearse.mjs PYODIDE JOB: runs rehearse.py in Pyodide, on the files in the folder JOB.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime, stdLibURL: join(folder, "python.zip") });
const { mounts = {} } = JSON.parse(readFileSync(join(folder, "job.json")));
for (const [place, real] of Object.entries({ "/job": folder, ...mounts })) pyodide.mountNodeFS(place, real);
try {
  const made = pyodide.runPython(`${readFileSync(new URL("rehearse.py", import.meta.url))}\nmain()`);
  for (const [name, content] of made.toJs()) writeFileSync(join(folder, "made", name), content);
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source
  process.exitCode = 1;
}

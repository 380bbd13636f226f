// What a kernel starts in place of pyodide.mjs.
import { loadPyodide as load } from "./pyodide.mjs";

// Pyodide looks for every module in the student's folder first, and each look waits for the page
// to read its storage. kernel.py puts that folder back, as the last place to look.
export async function loadPyodide(options) {
  const pyodide = await load(options);
  pyodide.pyimport("sys").path.remove("");
  return pyodide;
}

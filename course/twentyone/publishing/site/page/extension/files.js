// The stored files, as a Map from each path to its bytes and the time at which it was saved.

async function readFiles(contents, folder = "", files = new Map()) {
  for (const { path, type } of (await contents.get(folder, { content: true })).content) {
    if (type === "directory") {
      await readFiles(contents, escaped(path), files);
      continue;
    }
    const { format, content, last_modified } = await contents.get(escaped(path), { content: true });
    const text = format === "json" ? JSON.stringify(content, null, 1) : content;
    const bytes = format === "base64" ? fromBase64(text) : encode(text);
    files.set(path, { bytes, saved: new Date(last_modified) });
  }
  return files;
}

const escaped = (path) => path.replaceAll("%", "%25"); // JupyterLite decodes each path

async function writeFile(contents, path, bytes) {
  for (const { index } of path.matchAll("/")) {
    const folder = escaped(path.slice(0, index));
    await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
  }
  let model;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: !path.endsWith(".ipynb") });
    model = { format: "text", content: decoder.decode(bytes) };
    if (path.endsWith(".ipynb")) model = { format: "json", content: JSON.parse(model.content) };
  } catch {
    const letters = Array.from(bytes, (byte) => String.fromCharCode(byte));
    model = { format: "base64", content: btoa(letters.join("")) };
  }
  await contents.save(escaped(path), { type: "file", ...model });
}

// A zip without compression. It needs no Python, so it works while offline or while a cell runs.
function zipped(files) {
  const table = Array.from({ length: 256 }, (_, n) => {
    for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
    return n;
  });
  const crc = (bytes) => ~bytes.reduce((sum, b) => table[(sum ^ b) & 255] ^ (sum >>> 8), -1);
  const short = (...numbers) => numbers.flatMap((n) => [n & 255, (n >>> 8) & 255]);
  const long = (...numbers) => numbers.flatMap((n) => short(n, n >>> 16));
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, { bytes, saved }] of files) {
    const name = encode(path);
    const time = (saved.getHours() << 11) | (saved.getMinutes() << 5) | (saved.getSeconds() >> 1);
    const year = Math.max(saved.getFullYear() - 1980, 0);
    const date = (year << 9) | ((saved.getMonth() + 1) << 5) | saved.getDate();
    const sizes = long(crc(bytes), bytes.length, bytes.length);
    const about = [...short(20, 0x800, 0, time, date), ...sizes, ...short(name.length, 0)];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    entries.push(header, bytes);
    directory.push(...long(0x02014b50), ...short(20), ...about, ...short(0, 0, 0));
    directory.push(...long(0, offset), ...name);
    offset += header.length + bytes.length;
  }
  const end = [...long(0x06054b50), ...short(0, 0, files.size, files.size)];
  const comment = encode("twentyone: one student's work"); // which `grade` looks for
  end.push(...long(directory.length, offset), ...short(comment.length), ...comment);
  const tail = Uint8Array.from([...directory, ...end]);
  return new Blob([...entries, tail], { type: "application/zip" });
}

// Corrections, clean copies and uploads are work.py's. It gets a copy of the files, in a Python
// of its own, and those that it changed are stored, the backups first.
async function askPython(contents, course, { clean = "", upload = null }) {
  const waiting = tell("One moment", ["Your notebooks are being prepared."], { mustWait: true });
  try {
    const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", SITE));
    const { FS, pyimport } = await loadPyodide({ packages: ["twentyone"] });
    const before = await readFiles(contents);
    FS.mkdirTree("/course");
    for (const [path, { bytes }] of before) {
      FS.mkdirTree(`/course/${path}`.replace(/\/[^/]*$/, ""));
      FS.writeFile(`/course/${path}`, bytes);
    }
    if (upload) FS.writeFile("/upload", upload);
    const { serve } = pyimport("twentyone.publishing.site.work");
    const reply = serve("/course", JSON.stringify(course), clean, upload ? "/upload" : "");
    const { files, ...result } = JSON.parse(reply);
    result.changed = [];
    for (const path of files) {
      const [old, bytes] = [before.get(path)?.bytes, FS.readFile(`/course/${path}`)];
      if (old?.length === bytes.length && old.every((byte, n) => byte === bytes[n])) continue;
      await writeFile(contents, path, bytes);
      result.changed.push(path);
    }
    localStorage.setItem(STAMP, course.stamp);
    return result;
  } finally {
    waiting.close();
  }
}

// From what was dropped or chosen to one upload. Each file is [path, File].
const BLOCK = 512;

const isHidden = (path) => path.split("/").some((part) => part.startsWith(".") || part === "__MACOSX");

export const chosenFiles = (files) =>
  files.filter((file) => !isHidden(file.webkitRelativePath.replace(/^[^/]*/, ""))).map((file) => [file.webkitRelativePath || file.name, file]);

/** The files of a drop, also those in its folders, until there are more than `most`. */
export async function droppedFiles(transfer, most) {
  // A drop's items are gone after the first await.
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  async function walk(folder) {
    const reader = folder.createReader();
    while (found.length <= most) {
      const entries = await new Promise((done, fail) => reader.readEntries(done, fail));
      if (!entries.length) return;
      const shown = entries.filter((entry) => !isHidden(entry.name));
      const read = (entry) => new Promise((done, fail) => entry.file((file) => done([entry.fullPath.slice(1), file]), fail));
      found.push(...(await Promise.all(shown.filter((entry) => entry.isFile).map(read))));
      for (const entry of shown) if (entry.isDirectory) await walk(entry);
    }
  }
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

const encode = (text) => new TextEncoder().encode(text);
const padding = (size) => new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);

function header(name, size, type) {
  const block = new Uint8Array(BLOCK);
  const octal = (value, digits) => encode(value.toString(8).padStart(digits, "0"));
  block.set(name.subarray(0, 100));
  block.set(octal(size, 11), 124);
  block.set(encode(`        ${type}`), 148); // the checksum counts its own field as spaces
  block.set(encode("ustar  "), 257);
  block.set(octal(block.reduce((sum, byte) => sum + byte), 7), 148);
  return block;
}

/** A GNU tar archive, in the order of the paths. It refers to the files, and does not read them into memory. */
export function tarOf(files) {
  const parts = files
    .toSorted(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([path, file]) => {
      const name = encode(path);
      const longName = name.length > 100 ? [header(name, name.length, "L"), name, padding(name.length)] : [];
      return [...longName, header(name, file.size, "0"), file, padding(file.size)];
    });
  return new Blob([...parts, new Uint8Array(2 * BLOCK)]);
}

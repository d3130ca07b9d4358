// The one upload. It lives here and not in a component, so that it goes on while another page shows.
import { apiUrl } from "../../lib/api.js";
import { counted, number } from "../../lib/format.js";
import { useEffect, useState } from "../../lib/ui.js";
import { chosenFiles, droppedFiles, tarOf } from "./files.js";

const MOST_BYTES = 2 ** 31;
const MOST_FILES = 100_000;

// `finished` counts the uploads that have become jobs.
let state = { finished: 0, sending: null, error: null };
let listener = null;

function update(change) {
  state = { ...state, ...change };
  listener?.(state);
}

// A job outlives a reload, but an upload does not.
addEventListener("beforeunload", (event) => state.sending && event.preventDefault());

function send(files, signal) {
  if (!files.length) throw new Error("there are no files in that; choose a hand history, or a folder that has some");
  if (files.length > MOST_FILES) throw new Error(`an import takes up to ${number(MOST_FILES)} files; add them in parts`);
  const [name, body] = files.length === 1 ? files[0] : ["", tarOf(files)];
  if (body.size > MOST_BYTES) throw new Error("an import takes up to 2 GB; add the files in parts, or zip them");
  // fetch cannot tell how much it has sent.
  const request = new XMLHttpRequest();
  const show = (done) => update({ sending: { ...state.sending, title: `Sending ${counted(files.length, "file")}`, done, total: body.size } });
  return new Promise((done, fail) => {
    request.upload.onprogress = (event) => show(event.loaded);
    request.onload = () => (request.status === 202 ? done() : fail(new Error(request.response?.error ?? request.statusText)));
    request.onerror = () => fail(new Error("nothing was added: a file changed or could not be read, or Tankfold has stopped. Try again"));
    request.onabort = fail;
    signal.onabort = () => request.abort();
    request.open("POST", apiUrl("/import", { name }));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.send(body);
    show(0);
  });
}

async function upload(find) {
  if (state.sending) return update({ error: "one upload goes at a time; add these files when it has ended" });
  const control = new AbortController();
  update({ sending: { title: "Finding the files", cancel: () => control.abort() }, error: null });
  try {
    const files = await find();
    control.signal.throwIfAborted();
    await send(files, control.signal);
    update({ sending: null, finished: state.finished + 1 });
    dispatchEvent(new Event("jobstart"));
  } catch (error) {
    update({ sending: null, error: control.signal.aborted ? null : error });
  }
}

export const uploadChosen = (files) => files.length && upload(() => chosenFiles(files));
export const uploadDropped = (transfer) => transfer.types.includes("Files") && upload(() => droppedFiles(transfer, MOST_FILES));

export function useUpload() {
  const [shown, setShown] = useState(state);
  useEffect(() => {
    (listener = setShown)(state);
    return () => (listener = null);
  }, []);
  return shown;
}

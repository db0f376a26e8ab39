// Runs Python away from the page: starts it, and then hands each request to host.py.

const START = `
import functools, site
from treeviz.site import host, tables
from treeviz.visit import Visit
functools.partial(host.reply, Visit(tables=tables.unpacked(site.getsitepackages()[0])))
`;

let reply;

const fail = (error) => postMessage({ failure: error.message });

/** The bytes of each file, by name. Nothing is asked of the host's headers or types. */
async function download(files) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const one = async ([name, { url, size }]) => {
    const answer = await fetch(url).catch(() => null);
    if (!answer?.ok) throw new Error(`${name} could not be fetched from this site`);
    const counting = new TransformStream({
      transform(chunk, out) {
        arrived += chunk.length;
        postMessage({ share: arrived / total });
        out.enqueue(chunk);
      },
    });
    const bytes = await new Response(answer.body.pipeThrough(counting)).arrayBuffer();
    if (bytes.byteLength !== size) throw new Error(`${name} is not the file that was published`);
    return [name, bytes];
  };
  return Object.fromEntries(await Promise.all(Object.entries(files).map(one)));
}

async function start({ files, scripts }) {
  if (!self.WebAssembly) throw new Error("WebAssembly is switched off in this browser");
  const [bytes, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(files),
    import(scripts["pyodide.js"]),
    import(scripts["pyodide.asm.js"]),
  ]);
  // Pyodide would fetch its own files, and wait for ever if one was missing or would not compile.
  self.fetch = async (url) => new Response(bytes[`${url}`.split("/").at(-1)]);
  WebAssembly.instantiateStreaming = (_, imports) => {
    const compiling = WebAssembly.instantiate(bytes["pyodide.asm.wasm"], imports);
    compiling.catch(() => fail(new Error("this browser is too old, or forbids WebAssembly")));
    return compiling;
  };
  const indexURL = new URL(".", location.href).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "treeviz.zip"]) {
    pyodide.unpackArchive(bytes[name], "zip", { extractDir });
  }
  for (const name in bytes) delete bytes[name];
  reply = pyodide.runPython(START);
  postMessage({});
}

// A busy worker hears no message, and shared memory needs special headers. But it can look
// whether an address that the page made is still there.
function isValid(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

self.onmessage = ({ data: { downloads, messages, ticket } }) => {
  if (downloads) return start(downloads).catch(fail);
  try {
    postMessage({ answer: reply(messages, () => !ticket || isValid(ticket)) });
  } catch (error) {
    console.error(error);
    postMessage({ error: error.type ?? error.name });
  }
};

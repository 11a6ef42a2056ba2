// Follows the MODULES that scripts.py writes: each key with its source and style, the widget's own last.
const addresses = (globalThis.gmkitModules ??= {});
for (const [key, [source, style]] of Object.entries(MODULES)) {
  if (addresses[key]) continue;
  const text = source.replace(/(?<=from ")gmkit:[^"]+/g, (name) => addresses[name]) + `\n//# sourceURL=${key}`;
  addresses[key] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  import(addresses[key]);
  if (style) document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
}
// Not awaited here: anywidget gives up on a module that takes two seconds, as one may on a busy machine.
const loading = import(addresses[Object.keys(MODULES).at(-1)]);

export default {
  async render(context) {
    const early = [];
    const keep = (...message) => early.push(message);
    context.model.on("msg:custom", keep);
    const widget = (await loading).default;
    context.model.off("msg:custom", keep);
    return widget.render(context, early);
  },
};

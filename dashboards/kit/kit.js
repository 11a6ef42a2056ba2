// The page's side of a Panel.
import { h, patch } from "./dom.js";
import { bindKeys } from "./keys.js";
import { download, toast } from "./notices.js";

export { h, toast };

const MOST_UPLOAD_MB = 60;

/** What all panels of the page share. `version` is the campaign's, as last drawn. */
export const page = { version: null, connected: true, undo: null };

/**
 * Make a widget of `view(data, ui)`, which returns what `h` describes. `setup(ui)` runs once, and may return a clean-up.
 *
 *   ui.send(command, args)            call a command of the panel
 *   ui.upload(command, file, args)    the same, with a File
 *   ui.local, ui.set(changes)         state of the page's own, such as what is unfolded; `set` redraws
 *   ui.on(event, (data, buffers) =>)  hear `panel.tell`
 *   ui.keys = { n: handler }          keys for outside a text box
 *   ui.data, ui.element
 */
export function panel(view, setup) {
  return {
    render({ model, el }, early = []) {
      const listeners = {
        toast: (data) => toast({ ...data, undo: data.undo && page.undo }),
        download: ({ name, mime }, [bytes]) => download(name, bytes, mime),
        fault({ text, trace }) {
          console.error(trace);
          toast({ text: `That failed, through a fault in gmkit. ${text}`, error: true });
        },
      };
      const post = (message, buffers) => {
        if (page.connected) model.send({ ...message, seen: page.version }, undefined, buffers);
      };
      const draw = () => patch(el, view(ui.data, ui));
      const ui = {
        element: el,
        model,
        local: {},
        keys: {},
        get data() {
          return model.get("data");
        },
        send: (command, args = {}) => post({ command, args }),
        async upload(command, file, args = {}) {
          if (file.size > MOST_UPLOAD_MB * 2 ** 20) {
            toast({ text: `${file.name} is larger than the page's limit of ${MOST_UPLOAD_MB} MB.`, error: true });
          } else if (!file.size) toast({ text: `${file.name} is empty.`, error: true });
          else post({ command, args, file: file.name }, [await file.arrayBuffer()]);
        },
        set(changes) {
          Object.assign(ui.local, changes);
          draw();
        },
        on: (event, listener) => (listeners[event] = listener),
      };
      const hear = ({ event, data }, buffers) => listeners[event]?.(data, buffers);
      model.on("change:data", draw);
      model.on("msg:custom", hear);
      const unbind = bindKeys(el, (name) => ui.keys[name]);
      const cleanUp = setup?.(ui);
      draw();
      for (const message of early) hear(...message);
      return () => {
        unbind();
        if (typeof cleanUp === "function") cleanUp();
      };
    },
  };
}

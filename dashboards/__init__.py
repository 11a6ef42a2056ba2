"""The dashboard: its launcher, its shell and a folder for each view.

**A view** is a folder here with a `view.py` whose `build(session)` returns a widget. It is built when its tab is
first opened (`shell/page.py` orders the tabs), fills the space under the top bar, and scrolls if it is taller.

**The session** (`session.Session`) is all that a view knows of the page:

    campaign, rules             for reading; `campaign` is another object after `switch_campaign`
    action(label)               `with session.action("Switch on X") as change:` is one undoable, stale-checked action
    setting(key), save(key, v)  saved, but not undoable
    watch(callback)             runs after every command, undo, or change in another tab, while the view is open
    guard(handler)              wraps the handler of a stock widget as a command is wrapped
    background(work, done)      slow work in a thread; `done(result)` then runs as a command
    toast(text, undo=False)     download(name, data, mime)     switch_campaign(path)     open_view(folder)
    open_calculator(name, inputs, actor=id, targets=[ids])     show_entry(id, rows)      players_addresses

**A panel** (`kit.Panel`) draws itself from one dict, and sends commands back:

    class Notes(Panel[Session]):
        script = Path(__file__).with_name("notes.js")  # notes.css beside it is loaded too

        def draw(self) -> dict[str, Any]:  # runs when the panel is made, and as a watcher
            return {"name": self.session.campaign.state.name}

        @command  # its arguments are checked against their annotations
        def rename(self, name: str) -> None:
            with self.session.action("Rename") as change:
                change.state.name = name

    import { h, panel } from "../kit/kit.js";
    export default panel((data, ui) =>
      h("input.gm-input", { "aria-label": "Name", value: data.name,
                            onchange: (event) => ui.send("rename", { name: event.target.value }) }));

A `GmkitError` in a command shows as a toast, and every watcher runs afterwards. A command with a parameter
`file: Upload` takes what `ui.upload` sends; `panel.tell(event, data, buffers)` reaches `ui.on`. `kit/kit.js`
describes `ui`, `kit/controls.js` has buttons, chips and fields, and `kit/kit.css` the colours and classes.
Exact odds are asked for through `kit.slow_odds.SlowOdds`, so that slow ones never hold up the drawing.
`kit.entries.entry_data` with `kit/entry.js` draws a reference entry, and `calculator.form.Form` a calculator's inputs.
"""

// Makes an anywidget of pages/screen.js, which Screen puts ahead of this file, and sees that it is alive.

// If a script takes over 2 s to load, anywidget still draws the widget and sends its clicks, but throws
// away all that the kernel says to it, for good. The script has loaded by now, so go round that check.
async function reviveIfDropped(widget) {
  try {
    await widget._handle_comm_msg({ content: { data: {} } }); // a message that asks for nothing
  } catch {
    const ipywidget = Object.getPrototypeOf(widget.constructor.prototype);
    widget.comm.on_msg(ipywidget._handle_comm_msg.bind(widget));
  }
}

export default () => {
  let firstRevision, isListening;

  async function keepAlive(model, el) {
    const widget = await model.widget_manager.get_model(model.get("_own_id"));
    model.on("comm_live_update", () => el.classList.toggle("petlab-no-kernel", !widget.comm_live));
    if (isListening) return;
    isListening = true;
    await reviveIfDropped(widget);
    // Whatever the kernel drew since this model was made may have gone unheard.
    model.send({ kind: "listening", revision: firstRevision });
  }

  return {
    initialize({ model }) {
      firstRevision = model.get("_revision");
    },
    render({ model, el }) {
      keepAlive(model, el);
      return showScreen(model, el);
    },
  };
};

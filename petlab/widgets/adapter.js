// Makes an anywidget of pages/screen.js, which Screen puts ahead of this file.

// If a script takes over 2 s to load, anywidget still draws the widget and sends its clicks, but throws
// away all that the kernel says to it, for good. The script has loaded by now, so go round that check.
async function reviveIfDropped(model) {
  const widget = await model.widget_manager.get_model(model.get("_own_id"));
  try {
    await widget._handle_comm_msg({ content: { data: {} } }); // a message that asks for nothing
  } catch {
    const ipywidget = Object.getPrototypeOf(widget.constructor.prototype);
    widget.comm.on_msg(ipywidget._handle_comm_msg.bind(widget));
    model.send({ kind: "missed messages" });
  }
}

export default {
  render({ model, el }) {
    reviveIfDropped(model);
    return showScreen(model, el);
  },
};

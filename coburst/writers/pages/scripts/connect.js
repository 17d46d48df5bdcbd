// How other programs reach this server.

VIEWS.connect = {
  isLive: true,
  async draw() {
    const { reconcile, operations } = await get("connections");
    const copyable = (name, text) => [h("pre", { tabindex: 0, role: "group", "aria-label": name }, text), h("button", { "aria-label": `Copy ${name}`, onclick: () => copy(text) }, "Copy")];
    const { source, target } = world.runs[0];
    const example = `curl ${location.origin}/api/annotate -H "Authorization: Bearer $COBURST_TOKEN" \\\n  --json '${JSON.stringify({ source, target, texts: ["..."] })}'`;
    return [
      title("Connect other tools"),
      h("div.columns", {},
        card("OpenRefine", h("p", {}, "Choose Reconcile, Start reconciling, Add standard service, and give this address. It can only read."), copyable("the address", location.origin + reconcile)),
        card("Any program", h("p", {}, "Send JSON with the token. ", code("/openapi.json"), " describes every field."), copyable("the example", example))),
      card("The API", table(operations, [["Request", (row) => code(`${row.method} ${row.path}`)], ["What it gives", (row) => row.description.split("`").map((each, place) => (place % 2 ? code(each) : each))]])),
    ];
  },
};

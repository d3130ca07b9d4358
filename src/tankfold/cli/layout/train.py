"""`tankfold layout train`."""

from tankfold.cli.layout import shared
from tankfold.cli.options import Json, Seed, Threads


def command(
    layout: shared.LayoutName,
    images: shared.Labelled,
    scale: shared.Scale = 1.0,
    colours: shared.Colours = "grey",
    learning_rate: shared.LearningRate = 0.03,
    momentum: shared.Momentum = 0.9,
    iterations: shared.Iterations = 200,
    target_error: shared.TargetError = 0.005,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Train a layout's rank, suit and dealer networks on labelled screenshots."""
    shared.require_vision(threads)
    from tankfold.cli.output import counting, new_table, out, print_json, printable, warn
    from tankfold.vision import layout_file, listing, network, teaching

    options = network.Training(
        scale=scale,
        colours=colours,
        learning_rate=learning_rate,
        momentum=momentum,
        iterations=iterations,
        target_error=target_error,
        seed=seed or 0,
    )
    chosen = layout_file.load(layout)
    teaching.teachable(chosen)
    course = list(counting(teaching.lessons(chosen, listing.listed(images)), "Reading"))
    networks = teaching.teach(chosen, course, options)
    teaching.save(chosen, networks)
    rows = teaching.summary(course, networks)
    table = new_table("Network", ">Examples", ">Iterations", ">Error", "Never seen")
    for row in rows:
        name, error = row["network"], row["error"]
        table.add_row(
            name, str(row["examples"]), str(row["iterations"]), f"{error:.4f}", " ".join(row["unseen"])
        )
        if error > max(target_error, teaching.BAD_FIT):
            warn(f"The {name} network fits its examples badly: check the boxes, the labels and the options.")
    if as_json:
        print_json({"layout": chosen.name, "images": len(course), "networks": rows})
        return
    out.print(table)
    advice = f"Saved beside {chosen.file}. Try other screenshots: tankfold layout check {layout} IMAGE..."
    out.print(printable(advice), soft_wrap=True)

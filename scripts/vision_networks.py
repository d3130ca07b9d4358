"""Training the shipped networks with Adam. They see millions of examples, which are cut out as needed."""

from itertools import pairwise

import numpy as np
from pokerth_text import advance

from tankfold.vision.glyphs import FOREIGN, GlyphNetwork, has_ink, windows
from tankfold.vision.network import Network, flatten

BATCH = 256
IGNORED = -1


def picture_network(examples, scale, hidden, steps):
    """`examples` are crops with their labels."""
    crops, names = zip(*examples, strict=True)
    labels, targets = np.unique(names, return_inverse=True)
    size = tuple(round(side * scale) for side in crops[0].shape[1::-1])
    inputs = flatten(crops, size, "colour")
    inputs -= (centre := inputs.mean(axis=0))
    sizes = (len(centre), hidden, len(labels))
    (first, biases), last = _descend(inputs, np.stack([targets, targets]), sizes, steps)
    return Network(tuple(map(str, labels)), size, "colour", first, biases - centre @ first, *last)


def glyph_network(lines, alphabet, width, hidden, steps):
    """`lines` hold ink, each glyph with its centre, and how much of each column is covered."""
    labels = ("", FOREIGN, *alphabet)
    numbers = {label: at for at, label in enumerate(labels)}
    blank, ignored = np.zeros((len(lines[0][0]), width // 2), np.float16), np.full((2, width // 2), IGNORED)
    ink = np.hstack([part for line in lines for part in (line[0], blank)])
    targets = np.hstack([part for line in lines for part in (_targets(*line, numbers), ignored)])
    sizes = (width * len(ink), *hidden, len(labels))
    layers = _descend(windows(ink.astype(np.float32), width), targets, sizes, steps)
    return GlyphNetwork(labels, np.float32([0, 0.6, *map(advance, alphabet)]), (width, len(ink)), layers)


def _targets(ink, marks, covered, numbers):
    """Columns near a centre name their glyph. Those at the rim of that zone may also name none."""
    targets, middles = np.zeros((2, ink.shape[1]), int), np.arange(ink.shape[1]) + 0.5
    for glyph, centre in marks:
        for row, reach in zip(targets, (0.75, 1.3), strict=True):
            row[np.abs(middles - centre) < reach] = numbers.get(glyph, numbers[FOREIGN])
    if covered.any():
        targets[:, np.convolve(covered, np.ones(7), "same") > 0] = IGNORED
        targets[:, (covered > 0.6) & (ink.mean(axis=0) > 0.45)] = numbers[FOREIGN]
    targets[:, ~has_ink(ink)] = IGNORED
    return targets


def _descend(inputs, targets, sizes, steps):
    """`targets` has two rows, and either answer is right."""
    random, usable = np.random.default_rng(0), np.flatnonzero(targets[0] != IGNORED)
    layers = tuple(
        (random.normal(0, (2 / ins) ** 0.5, (ins, outs)).astype(np.float32), np.zeros(outs, np.float32))
        for ins, outs in pairwise(sizes)
    )
    arrays = [array for layer in layers for array in layer]
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in arrays]
    hard = random.choice(usable, 40 * BATCH)  # recent mistakes
    for step in range(steps):
        fresh = BATCH * 3 // 4 if step < 0.85 * steps else BATCH  # a fair end keeps the confidences honest
        batch = np.append(random.choice(usable, fresh), random.choice(hard, BATCH - fresh))
        slopes, right = _slopes(layers, inputs[batch].reshape(BATCH, -1), targets[:, batch])
        missed = batch[:fresh][right[:fresh] < 0.9]
        hard[random.integers(len(hard), size=len(missed))] = missed
        _adam(arrays, slopes, moments, rate=0.002 * min(step / 300, 1 - step / steps), shrink=step % 16 == 0)
    return layers


def _slopes(layers, inputs, targets):
    """Of the cross-entropy, and the probability given to each right answer."""
    values = [inputs]
    for weights, biases in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + biases, 0))
    scores = values[-1] @ layers[-1][0] + layers[-1][1]
    errors = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
    errors /= errors.sum(axis=1, keepdims=True)
    allowed = np.zeros_like(errors)
    allowed[np.arange(BATCH), targets] = errors[np.arange(BATCH), targets]
    right = allowed.sum(axis=1)
    errors -= allowed / right[:, None]
    slopes = []
    for (weights, _), value in zip(layers[::-1], values[::-1], strict=True):
        slopes[:0] = value.T @ errors, errors.sum(axis=0)
        if value is not inputs:
            errors = errors @ weights.T * (value > 0)
    return slopes, right


def _adam(arrays, slopes, moments, *, rate, shrink):
    for array, slope, (mean, square) in zip(arrays, slopes, moments, strict=True):
        mean *= 0.9
        mean += slope
        square *= 0.995
        square += np.square(slope, out=slope)
        np.divide(mean, np.sqrt(square, out=slope) + 1e-4, out=slope)
        slope *= rate * 0.1 / 0.005**0.5
        array -= slope
        if shrink:  # weight decay, and a floor that keeps the moments from becoming slow subnormal numbers
            array *= 1 - 0.8 * rate
            mean += 1e-12
            square += 1e-12

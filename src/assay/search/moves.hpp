#pragma once

#include "assay/search/dice.hpp"
#include "assay/search/replayer.hpp"

namespace assay::search {

/// Changes a case a little, and says how to fit its later draws if a size changed. `stride` is
/// the typical relative size of a continuous change. With a copy of the same dice, the same
/// change is made again, which is how a climb gains momentum.
Resize move(Trace& trace, double stride, Dice random);

/// The moves on a distribution or a kernel; `others` is the whole case.
void move_weights(Draw& draw, Trace& others, double stride, Dice& random);

/// A factor near 1 for a small stride, and at times a large or a tiny one.
double step_factor(double stride, Dice& random);

} // namespace assay::search

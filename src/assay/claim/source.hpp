#pragma once

#include "assay/claim/request.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace assay {

using Cells = std::vector<Rational>;

struct Draw {
    std::string name;
    Request request;
    Cells cells;
};

/// Everything that one case drew, in order. Replay, climbing and shrinking all work on this.
using Trace = std::vector<Draw>;

/// Where a case's values come from: random sampling, enumeration, an edited earlier case, or
/// RapidCheck. A claim is a deterministic function of what it draws.
class Source {
public:
    virtual ~Source() = default;
    /// Gives the draw's cells, which are already of the right number, values that its request
    /// admits. `earlier` is what the case has drawn before.
    virtual void fill(Draw& draw, std::span<const Draw> earlier) = 0;
};

} // namespace assay

#pragma once

#include "assay/assay.hpp"

// Distributions for the class of point functions, whose target is the point 1.
namespace assay::points {

/// The target has this mass, and the next `others` points share the rest equally.
inline Distribution evenly_spread(int n, const Real& on_target, int others) {
    const auto p = mix(on_target, Distribution::point_mass(n, 1),
                       Distribution::uniform(Subset::range(n, 2, 1 + others)));
    return labelled(p, Subset(n, {1}));
}

inline Distribution any_evenly_spread(Case& c, Integer n) {
    const auto on_target = c.real("p", closed(0, 1));
    const auto unused = c.integer("unused", between(0, n - 2));
    return evenly_spread(n, on_target, n - 1 - unused);
}

} // namespace assay::points

#pragma once

#include "assay/assay.hpp"

#include <rapidcheck.h>

// RapidCheck generators with the shapes of assay's search. Each shrinks to small fractions.
namespace assay::testing {

namespace detail {
using Erased = std::shared_ptr<const void>;
rc::Gen<Erased> drawn(std::function<Erased(Case&)> draw);
} // namespace detail

/// The generator of whatever a function makes of its draws, such as
/// `drawn([](Case& c) { return c.subset("E", c.set("X")); })`.
template <typename Draw> auto drawn(Draw draw) {
    using Made = std::invoke_result_t<Draw, Case&>;
    const auto erase = [draw](Case& c) -> detail::Erased {
        return std::make_shared<const Made>(draw(c));
    };
    return rc::gen::map(detail::drawn(erase), [](const detail::Erased& it) {
        return *static_cast<const Made*>(it.get());
    });
}

rc::Gen<Distribution> distributions(const Integers& points = between(1, 12), MassRules rules = {});
rc::Gen<Kernel> kernels(const Integers& inputs = between(1, 6),
                        const Integers& outputs = between(1, 6));
rc::Gen<HypothesisClass> classes(const Integers& points = between(1, 5));
/// Learners for samples of m examples.
rc::Gen<Learner> learners(const HypothesisClass& hypotheses, int m, LearnerRules rules = {});

} // namespace assay::testing

// How RapidCheck prints them.
namespace assay {

void showValue(const Distribution& distribution, std::ostream& out);
void showValue(const Kernel& kernel, std::ostream& out);
void showValue(const HypothesisClass& hypotheses, std::ostream& out);

} // namespace assay

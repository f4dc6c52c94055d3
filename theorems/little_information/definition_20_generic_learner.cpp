#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("definition-20", "6");

/// # Definition 20: the generic learner
///
/// Given a realizable sample, the generic learner of a finite class outputs a hypothesis that is
/// uniform among those of the class that make no mistake on it.
///
/// **How it is checked.** The class, the target and the points of the sample are drawn, and the
/// learner that the other modules use is compared with that definition.
namespace {
struct Setting {
    HypothesisClass hypotheses;
    Sample sample;
};
} // namespace

static Setting any_realizable_sample(Case& c) {
    const auto n = c.set("X", at_least(1).searched_to(12));
    const auto hypotheses = any_class(c, "H", n);
    const auto target = hypotheses[any_hypothesis(c, "target", hypotheses)];
    Sample sample;
    for (const int x : c.function("points", c.integer("m", at_least(1).searched_to(16)), n))
        sample.push_back({x, target.contains(x)});
    return {hypotheses, sample};
}

/// It is proper and consistent: all its mass is on members of the class with no empirical error.
ASSAY_CLAIM("proper-consistent") {
    const auto s = any_realizable_sample(c);
    const auto a = generic_learner(s.hypotheses);
    const auto answer = a(s.sample);
    for (const int h : answer.support().members()) {
        c.show(s.hypotheses.index_of(a.hypotheses()[h]) != 0);
        c.show(empirical_error(a.hypotheses()[h], s.sample) == 0);
    }
}

/// Every consistent hypothesis is equally likely.
ASSAY_CLAIM("uniform") {
    const auto s = any_realizable_sample(c);
    const auto consistent = Subset::where(
        s.hypotheses.size(), [&](int h) { return is_consistent(s.hypotheses[h], s.sample); });
    c.show(generic_learner(s.hypotheses)(s.sample) == Distribution::uniform(consistent));
}

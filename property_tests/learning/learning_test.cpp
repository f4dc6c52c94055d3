#include "assay/learning/generalization.hpp"
#include "assay/learning/privacy.hpp"
#include "learning/generators.hpp"

#include <map>
#include <set>

using namespace assay;
using namespace assay::test;

namespace {

HypothesisClass any_class_of_any_form(int n) {
    switch (any_int(1, 5)) {
    case 1: return thresholds(n);
    case 2: return point_functions(n);
    case 3: return all_functions(n);
    default: return any_listed_class(n);
    }
}

int vc_by_every_subset(const HypothesisClass& hypotheses) {
    int largest = 0;
    for (const Subset& points : all_functions(hypotheses.points()).members()) {
        std::set<Subset> traces;
        for (const Hypothesis& h : hypotheses.members()) traces.insert(h & points);
        if (std::ssize(traces) == 1 << points.size()) largest = std::max(largest, points.size());
    }
    return largest;
}

Real privacy_ratio_by_every_pair(const Learner& learner, int m) {
    const int letters = 2 * learner.hypotheses().points();
    Real widest = 1;
    const auto compare_neighbours = [&](const Sample& sample, const Real&) {
        for (int change = 0; change < m * letters; ++change) {
            Sample neighbour = sample;
            neighbour[change / letters] = Example::at(change % letters + 1);
            const Distribution here = learner(sample);
            const Distribution there = learner(neighbour);
            for (const int h : here.support().members())
                widest = max(widest, there(h) == 0 ? Real::infinity() : here(h) / there(h));
        }
    };
    for_each_sample(Distribution::uniform(letters), m, Order::matters, compare_neighbours);
    return widest;
}

} // namespace

TEST_CASE("the named classes have the members that they say") {
    CHECK(thresholds(3).members() ==
          std::vector{Subset(3, {1, 2, 3}), Subset(3, {2, 3}), Subset(3, {3})});
    CHECK(point_functions(2).members() == std::vector{Subset(2, {1}), Subset(2, {2})});
    CHECK(all_functions(2).members() ==
          std::vector{Subset(2), Subset(2, {1}), Subset(2, {2}), Subset(2, {1, 2})});
    CHECK(HypothesisClass({Subset(1), Subset(1, {1}), Subset(1)}).size() == 2);
    CHECK_THROWS_AS(HypothesisClass({}), Undefined);
    CHECK_THROWS_AS(thresholds(0), Undefined);
    CHECK_THROWS_AS(all_functions(40), TooLarge);
}

TEST_CASE("a class finds exactly its own members") {
    for_all([] {
        const int n = any_int(1, 5);
        const HypothesisClass hypotheses = any_class_of_any_form(n);
        const std::vector<Hypothesis> members = hypotheses.members();
        const Subset other = any_subset(n);
        const auto found = std::ranges::find(members, other);
        RC_ASSERT(hypotheses.index_of(other) ==
                  (found == members.end() ? 0 : found - members.begin() + 1));
    });
}

TEST_CASE("the VC dimension is that of the largest shattered set") {
    for_all([] {
        const int n = any_int(1, 6);
        std::vector<Hypothesis> members = any_class_of_any_form(n).members();
        for (int more = any_int(0, 30); more > 0; --more) members.push_back(any_subset(n));
        for (const auto& hypotheses : {HypothesisClass(members), any_class_of_any_form(n)})
            RC_ASSERT(vc_dimension(hypotheses) == vc_by_every_subset(hypotheses));
    });
}

TEST_CASE("errors in bulk are the errors of each hypothesis") {
    for_all([] {
        const int n = any_int(1, 5);
        const HypothesisClass hypotheses = any_class_of_any_form(n);
        const Distribution d = any_distribution(2 * n);
        Sample sample(any_int(1, 8));
        for (Example& example : sample) example = Example::at(any_int(1, 2 * n));
        const int h = any_int(1, hypotheses.size());
        const Real error = d.expect(
            [&](int index) { return empirical_error(hypotheses[h], {Example::at(index)}); });
        RC_ASSERT(bool(true_error(hypotheses[h], d) == error));
        RC_ASSERT(bool(true_errors(hypotheses, d)[h - 1] == error));
        RC_ASSERT(bool(mistakes(hypotheses, sample)[h - 1] ==
                       sample.size() * empirical_error(hypotheses[h], sample)));
        RC_ASSERT(memorising_learner(n)(sample) == first_minimiser(all_functions(n))(sample));
    });
}

TEST_CASE("labelling keeps the law of the points, and the target has no error") {
    for_all(
        [] {
            const int n = any_int(1, 70);
            const Distribution p = any_distribution(n);
            const Hypothesis target = any_subset(n);
            RC_ASSERT(unlabelled(labelled(p, target)) == p);
            RC_ASSERT(bool(true_error(target, labelled(p, target)) == 0));
        },
        50);
}

TEST_CASE("a type has the probability of all its rearrangements") {
    for_all([] {
        const Distribution p = any_distribution(any_int(1, 4));
        const int m = any_int(0, 4);
        const auto masses_by_type = [&](Order order) {
            std::map<std::vector<int>, Rational> masses;
            int visits = 0;
            for_each_sequence(p, m, order, [&](std::span<const int> sequence, const Real& mass) {
                std::vector<int> type(sequence.begin(), sequence.end());
                std::ranges::sort(type);
                masses[type] += *mass.rational();
                ++visits;
            });
            RC_ASSERT(visits == sequence_count(p.support().size(), m, order));
            return masses;
        };
        RC_ASSERT(masses_by_type(Order::ignored) == masses_by_type(Order::matters));
    });
}

TEST_CASE("the laws of the gap and of the error agree with a sum over samples") {
    for_all([] {
        const int n = any_int(1, 3);
        const HypothesisClass hypotheses = any_class_of_any_form(n);
        const auto learner =
            any_int(0, 2) == 0 ? generic_learner(hypotheses) : any_learner(hypotheses);
        const auto d = any_int(0, 1) == 0 ? any_realizable(hypotheses) : any_distribution(2 * n);
        const int m = any_int(1, 3);
        const Real t = Rational(any_int(0, 6), 6);
        const auto mean = [&](const std::function<Real(Real error, Real gap)>& f) {
            return mean_over_samples(d, m, Order::matters, [&](const Sample& sample) {
                return learner(sample).expect([&](int h) {
                    const Real error = true_error(hypotheses[h], d);
                    return f(error, error - empirical_error(hypotheses[h], sample));
                });
            });
        };
        const NumberLaw gaps = gap_law(learner, d, m);
        RC_ASSERT(bool(gaps.mean() == mean([](auto, auto gap) { return gap; })));
        RC_ASSERT(
            bool(abs(gaps).above(t) == mean([&](auto, auto gap) { return abs(gap) > t ? 1 : 0; })));
        RC_ASSERT(bool(error_law(learner, d, m).at_least(t) ==
                       mean([&](auto error, auto) { return error >= t ? 1 : 0; })));
    });
}

TEST_CASE("privacy is the widest ratio between neighbours") {
    for_all(
        [] {
            const Learner learner = any_learner(any_class_of_any_form(any_int(1, 2)));
            const int m = any_int(1, 3);
            RC_ASSERT(bool(privacy_ratio(learner, m) == privacy_ratio_by_every_pair(learner, m)));
        },
        100);
    const Kernel randomized_response({Distribution::coin(1_q / 4), Distribution::coin(3_q / 4)});
    CHECK(bool(privacy(randomized_response, 2, 1) == ln(3)));
    CHECK_THROWS_AS(privacy(randomized_response, 2, 2), Undefined);
}

#include "assay/learning/examples.hpp"

#include "assay/number/work.hpp"

#include <algorithm>

namespace assay {

namespace {

int points_of(const Distribution& examples) { return (examples.size() + 1) / 2; }

// The numbers of the hypotheses with that many mistakes.
Subset with_mistakes(const std::vector<int>& counts, int count) {
    Subset result(static_cast<int>(counts.size()));
    for (int h = 1; h <= result.universe(); ++h) {
        if (counts[h - 1] == count) result.insert(h);
    }
    return result;
}

} // namespace

Distribution labelled(const Distribution& marginal, const Hypothesis& target) {
    std::vector<int> image(marginal.size());
    for (int x = 1; x <= marginal.size(); ++x)
        image[x - 1] = Example{x, target.contains(x)}.index();
    return marginal.map(image, 2 * std::max(marginal.size(), target.universe()));
}

Distribution unlabelled(const Distribution& examples) {
    std::vector<int> image(examples.size());
    for (int z = 1; z <= examples.size(); ++z) image[z - 1] = Example::at(z).x;
    return examples.map(image, points_of(examples));
}

Real true_error(const Hypothesis& hypothesis, const Distribution& examples) {
    const int n = points_of(examples);
    spend(2 + n / 2);
    Subset wrong(2 * n);
    for (int x = 1; x <= n; ++x) wrong.insert(Example{x, !hypothesis.contains(x)}.index());
    return examples(wrong);
}

Real empirical_error(const Hypothesis& hypothesis, const Sample& sample) {
    if (sample.empty()) throw Undefined("the empirical error on an empty sample");
    spend(1 + std::ssize(sample) / 4);
    const auto is_wrong = [&](Example z) { return hypothesis.contains(z.x) != z.y; };
    return Real::fraction(std::ranges::count_if(sample, is_wrong), std::ssize(sample));
}

bool is_consistent(const Hypothesis& hypothesis, const Sample& sample) {
    return sample.empty() || empirical_error(hypothesis, sample).is_plain_zero();
}

std::vector<Real> true_errors(const HypothesisClass& hypotheses, const Distribution& examples) {
    using Form = HypothesisClass::Form;
    const Form form = hypotheses.form();
    const bool by_steps =
        examples.is_integral() && (form == Form::thresholds || form == Form::point_functions);
    require_affordable(hypotheses.size() * (by_steps ? 4.0 : 4.0 + examples.size() / 4.0),
                       "the true errors of a class");
    std::vector<Real> errors;
    errors.reserve(hypotheses.size());
    // In those classes a hypothesis differs from the one before it in one or two points.
    const auto excess_of_zero = [&](int x) {
        return examples(Example{x, true}.index()) - examples(Example{x, false}.index());
    };
    for (int h = 1; h <= hypotheses.size(); ++h) {
        if (h == 1 || !by_steps) {
            errors.push_back(true_error(hypotheses[h], examples));
        } else {
            const Real gained = form == Form::point_functions ? excess_of_zero(h) : 0;
            errors.push_back(errors.back() + excess_of_zero(h - 1) - gained);
        }
    }
    return errors;
}

std::vector<int> mistakes(const HypothesisClass& hypotheses, const Sample& sample) {
    std::vector<int> counts(hypotheses.size());
    spend(3 + std::ssize(sample) / 8);
    // A sorted sample has few runs of equal examples.
    for (auto run = sample.begin(); run != sample.end();) {
        const auto end = std::find_if(run, sample.end(), [&](Example z) { return z != *run; });
        spend(2 + hypotheses.size() / 2);
        for (int h = 1; h <= hypotheses.size(); ++h) {
            if (hypotheses.label(h, run->x) != run->y) counts[h - 1] += static_cast<int>(end - run);
        }
        run = end;
    }
    return counts;
}

Subset version_space(const HypothesisClass& hypotheses, const Sample& sample) {
    return with_mistakes(mistakes(hypotheses, sample), 0);
}

Subset empirical_minimisers(const HypothesisClass& hypotheses, const Sample& sample) {
    const std::vector<int> counts = mistakes(hypotheses, sample);
    return with_mistakes(counts, std::ranges::min(counts));
}

} // namespace assay

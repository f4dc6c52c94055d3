#include "assay/learning/generalization.hpp"

#include "assay/learning/methods/method.hpp"
#include "assay/number/work.hpp"

namespace assay {

namespace {

// An event that takes in every atom has probability exactly 1, even where their masses are rounded.
Real mass_where(const std::vector<NumberLaw::Atom>& atoms, Relation relation, const Real& t) {
    Real mass;
    bool certain = true;
    for (const NumberLaw::Atom& atom : atoms) {
        spend(1);
        if (Comparison{atom.value, relation, t}) {
            mass += atom.mass;
        } else {
            certain = false;
        }
    }
    return certain ? 1 : mass;
}

NumberLaw law_of(const std::vector<Real>& values, const Distribution& outputs) {
    std::vector<NumberLaw::Atom> atoms;
    for (int h = 1; h <= outputs.size(); ++h) {
        if (!outputs(h).is_plain_zero()) atoms.push_back({values[h - 1], outputs(h)});
    }
    return NumberLaw(std::move(atoms));
}

} // namespace

Real NumberLaw::mean() const {
    Real sum;
    for (const Atom& atom : atoms_) sum += atom.mass * atom.value;
    return sum;
}

Real NumberLaw::above(const Real& t) const { return mass_where(atoms_, Relation::greater, t); }

Real NumberLaw::at_least(const Real& t) const { return mass_where(atoms_, Relation::at_least, t); }

NumberLaw abs(const NumberLaw& law) {
    std::vector<NumberLaw::Atom> atoms = law.atoms();
    spend(std::ssize(atoms));
    for (NumberLaw::Atom& atom : atoms) atom.value = abs(atom.value);
    return NumberLaw(std::move(atoms));
}

NumberLaw error_law(const Learner& learner, const Distribution& examples, int m) {
    const Distribution outputs = learning::cheapest_method(learner, examples, m).output_law();
    return law_of(true_errors(learner.hypotheses(), examples), outputs);
}

NumberLaw gap_law(const Learner& learner, const Distribution& examples, int m) {
    if (m < 1) throw Undefined("the empirical error on an empty sample");
    const HypothesisClass& hypotheses = learner.hypotheses();
    const learning::Method method = learning::cheapest_method(learner, examples, m);
    require_affordable(method.steps, "the law of the generalization gap");
    const std::vector<Real> errors = true_errors(hypotheses, examples);
    // A formula applies only where the output makes no mistake on the sample.
    if (method.is_formula) return law_of(errors, method.output_law());

    std::vector<std::vector<Real>> by_mistakes(hypotheses.size());
    for_each_sample(examples, m, learner.order(), [&](const Sample& sample, const Real& mass) {
        const Distribution answer = learner(sample);
        const std::vector<int> counts = mistakes(hypotheses, sample);
        for (int h = 1; h <= hypotheses.size(); ++h) {
            if (answer(h).is_plain_zero()) continue;
            std::vector<Real>& masses = by_mistakes[h - 1];
            if (std::ssize(masses) <= counts[h - 1]) masses.resize(counts[h - 1] + 1);
            masses[counts[h - 1]] += mass * answer(h);
        }
    });
    std::vector<NumberLaw::Atom> atoms;
    for (int h = 1; h <= hypotheses.size(); ++h) {
        for (int count = 0; const Real& mass : by_mistakes[h - 1]) {
            const Real empirical = Real::fraction(count++, m);
            if (!mass.is_plain_zero()) atoms.push_back({errors[h - 1] - empirical, mass});
        }
    }
    return NumberLaw(std::move(atoms));
}

} // namespace assay

// The built-in functions that take plain arguments.
#include "assay/language/typing/checker.hpp"

#include <fmt/format.h>

namespace assay::language {
namespace {

using Kind = Type::Kind;

enum class Takes { number, set, distribution, set_of_sets };
enum class Gives {
    real,
    integer,
    /// The type that the sets or distributions among the arguments share.
    alike,
    law_on_integers,
    law_on_elements,
    set_of_elements,
    set_of_subsets,
    class_on_integers,
};

struct Signature {
    Op op;
    std::vector<Takes> takes;
    Gives gives;
    std::string_view usage;
    /// The last argument may repeat.
    bool is_variadic = false;
};

const std::map<std::string_view, Signature>& signatures() {
    using enum Takes;
    using enum Gives;
    static const std::map<std::string_view, Signature> table = {
        {"abs", {Op::abs, {number}, alike, "abs(x)"}},
        {"sqrt", {Op::sqrt, {number}, real, "sqrt(x)"}},
        {"exp", {Op::exp, {number}, real, "exp(x)"}},
        {"ln", {Op::ln, {number}, real, "ln(x)"}},
        {"log", {Op::log2, {number}, real, "log(x)"}},
        {"log2", {Op::log2, {number}, real, "log2(x)"}},
        {"floor", {Op::floor, {number}, integer, "floor(x)"}},
        {"ceil", {Op::ceil, {number}, integer, "ceil(x)"}},
        {"binom", {Op::binom, {number, number}, integer, "binom(n, k)"}},
        {"min", {Op::least, {number}, alike, "min(a, b)", true}},
        {"max", {Op::greatest, {number}, alike, "max(a, b)", true}},
        {"union", {Op::set_union, {set, set}, alike, "union(A, B)", true}},
        {"intersect", {Op::intersection, {set, set}, alike, "intersect(A, B)", true}},
        {"subsets", {Op::subsets, {set}, set_of_subsets, "subsets(A)"}},
        {"size", {Op::size, {set}, integer, "size(A)"}},
        {"uniform", {Op::uniform, {set}, law_on_elements, "uniform(A)"}},
        {"bernoulli", {Op::bernoulli, {number}, law_on_integers, "bernoulli(p)"}},
        {"binomial", {Op::binomial, {number, number}, law_on_integers, "binomial(n, p)"}},
        {"pmf", {Op::pmf, {number}, law_on_integers, "pmf(1/4, 3/4)", true}},
        {"weights", {Op::weights, {number}, law_on_integers, "weights(1, 3)", true}},
        {"mix", {Op::mix, {number, distribution, distribution}, alike, "mix(t, P, Q)"}},
        {"support", {Op::support, {distribution}, set_of_elements, "support(P)"}},
        {"H", {Op::entropy, {distribution}, real, "H(P)"}},
        {"KL", {Op::kl, {distribution, distribution}, real, "KL(P || Q)"}},
        {"renyi", {Op::renyi, {number, distribution, distribution}, real, "renyi(a, P || Q)"}},
        {"TV", {Op::total_variation, {distribution, distribution}, real, "TV(P, Q)"}},
        {"h2", {Op::h2, {number}, real, "h2(p)"}},
        {"kl2", {Op::kl2, {number, number}, real, "kl2(p, q)"}},
        {"thresholds", {Op::thresholds, {number}, class_on_integers, "thresholds(N)"}},
        {"points", {Op::points, {number}, class_on_integers, "points(N)"}},
        {"vc", {Op::vc, {set_of_sets}, integer, "vc(C)"}},
        {"generic", {Op::generic, {set_of_sets}, alike, "generic(C)"}},
    };
    return table;
}

Type result_type(Gives gives, const Type& shared) {
    switch (gives) {
    case Gives::real: return Type::real();
    case Gives::integer: return Type::integer();
    case Gives::alike: return shared;
    case Gives::law_on_integers: return Type::distribution_on(Type::integer());
    case Gives::law_on_elements: return Type::distribution_on(*shared.element());
    case Gives::set_of_elements: return Type::set_of(*shared.element());
    case Gives::set_of_subsets: return Type::set_of(shared);
    case Gives::class_on_integers: break;
    }
    return Type::set_of(Type::set_of(Type::integer()));
}

[[noreturn]] void wrong_arguments(std::string_view text, std::string_view usage) {
    throw Mistake(text, fmt::format("wrong arguments for `{}`", usage.substr(0, usage.find('('))),
                  fmt::format("write `{}`", usage));
}

} // namespace

const std::vector<std::string>& Checker::built_ins() {
    static const auto names = [] {
        std::vector<std::string> all = {
            "inf", "true",   "false",  "sum",         "prod",    "mean",        "all",
            "any", "argmin", "argmax", "push",        "law",     "Pr",          "E",
            "I",   "markov", "err",    "independent", "privacy", "information", "labelled"};
        for (const auto& entry : signatures()) all.emplace_back(entry.first);
        return all;
    }();
    return names;
}

Meaning Checker::built_in(std::string_view name, Meanings arguments, std::string_view text) {
    const auto of = [&](TermRef term) { return meaning_of(term, text); };
    const auto require = [&](std::size_t count, std::string_view usage) {
        if (arguments.size() != count) wrong_arguments(text, usage);
    };
    if (name == "information") {
        require(3, "information(A, D, m)");
        return of(learner_information(arguments, text));
    }
    const Type& first = as_value(arguments[0])->type;
    if (name == "push") {
        require(2, "push(P, K)");
        return of(push(arguments, text));
    }
    if (name == "err") {
        require(2, "err(h, D)");
        return of(error_rate(arguments, text));
    }
    if (name == "labelled") {
        require(2, "labelled(P, h)");
        const Type point = *as_distribution(arguments[0])->type.element();
        if (!comparable(as_set(arguments[1])->type, Type::set_of(point))) {
            mismatch(arguments[1], Type::set_of(point).describe());
        }
        return of(make(Op::labelled, Type::distribution_on({Kind::tuple, {point, Type::integer()}}),
                       {arguments[0].term, arguments[1].term}, text));
    }
    if (name == "privacy") {
        require(1, "privacy(A)");
        if (first.kind != Kind::function || !first.parts[0].is_sequence() ||
            first.parts[1].kind != Kind::distribution) {
            mismatch(arguments[0], "a kernel on sequences", "declare `kernel A: Z^m -> W`");
        }
        return of(make(Op::privacy, Type::real(), {arguments[0].term}, text));
    }
    if (name == "size" && arguments.size() == 1 && first.is_sequence()) {
        return of(make(Op::size, Type::integer(), {arguments[0].term}, text));
    }
    const auto op = fold_named(name);
    if (op && *op < Op::argmin && arguments.size() == 1 && !first.is_number()) {
        Loops loops;
        const Meaning item = add_loop(loops, Clause::Kind::element, arguments[0]);
        return of(fold(*op, std::move(loops), item, text));
    }
    if (!signatures().contains(name)) {
        if (op) wrong_arguments(text, fmt::format("{}(e for x in A)", name));
        throw Mistake(text, fmt::format("`{}` cannot be passed as an argument", name),
                      "wrap it in a `let`");
    }
    const TermRef term = by_signature(name, arguments, text);
    if (name != "generic") return of(term);
    return {.kind = Meaning::Kind::generic_learner, .term = term, .text = text};
}

TermRef Checker::by_signature(std::string_view name, Meanings arguments, std::string_view text) {
    const Signature& signature = signatures().at(name);
    const auto& takes = signature.takes;
    if (signature.is_variadic ? arguments.size() < takes.size()
                              : arguments.size() != takes.size()) {
        wrong_arguments(text, signature.usage);
    }
    std::vector<TermRef> operands;
    std::vector<Meaning> alike;
    for (const auto& argument : arguments) {
        const Takes wanted = takes[std::min(operands.size(), takes.size() - 1)];
        operands.push_back(wanted == Takes::number         ? as_number(argument)
                           : wanted == Takes::distribution ? as_distribution(argument)
                                                           : as_set(argument));
        if (wanted == Takes::set_of_sets && !argument.term->type.element()->is(Kind::set)) {
            mismatch(argument, "a class", "a class is a set of sets, such as `{{1}, {1, 2}}`");
        }
        if (wanted == takes.back()) alike.push_back(argument);
    }
    const Type shared = common_type(alike);
    if (signature.op == Op::generic) return operands[0];
    return make(name == "log" && program_.in_nats ? Op::ln : signature.op,
                result_type(signature.gives, shared), std::move(operands), text);
}

TermRef Checker::divergence(std::string_view name, const Expr& expr, Scope scope) {
    const Arguments& written = expr.arguments;
    if (written.versus.empty() || written.groups.size() != 1 || !written.conditions.empty() ||
        !written.given.empty() || !written.clauses.empty()) {
        wrong_arguments(expr.text, signatures().at(name).usage);
    }
    auto arguments = meanings(written.groups[0], scope);
    arguments.push_back(meaning(written.versus[0], scope));
    return by_signature(name, arguments, expr.text);
}

/// `law(y for x ~ P, y ~ K(x))`, or `law(f(x) for x ~ P)` where f is not a kernel.
TermRef Checker::push(Meanings arguments, std::string_view text) {
    Loops loops;
    const Meaning input = add_loop(loops, Clause::Kind::draw, arguments[0]);
    Meaning output = apply(arguments[1], {&input, 1}, text);
    if (as_value(output)->type.kind == Kind::distribution) {
        output = add_loop(loops, Clause::Kind::draw, output);
    }
    return average_of(Op::law, Type::distribution_on(output.term->type), loops.loops, {output.term},
                      text);
}

TermRef Checker::learner_information(Meanings arguments, std::string_view text) {
    const Meaning& learner = arguments[0];
    const TermRef law = as_distribution(arguments[1]), length = as_number(arguments[2]);
    const TermRef samples =
        make(Op::law_power, Type::distribution_on(Type::sequence_of(*law->type.element())),
             {law, length}, text);
    Loops loops;
    const Meaning sample =
        add_loop(loops, Clause::Kind::draw, meaning_of(samples, arguments[1].text));
    const Meaning output = apply(learner, {&sample, 1}, learner.text);
    if (learner.kind == Meaning::Kind::generic_learner) {
        return make(Op::generic_information, Type::real(), {learner.term, law, length}, text);
    }
    if (as_value(output)->type.kind != Kind::distribution) {
        throw Mistake(learner.text, "a learner gives a distribution for each sample",
                      "write `uniform({h})` for a learner that always chooses h");
    }
    const Meaning hypothesis = add_loop(loops, Clause::Kind::draw, output);
    return average_of(Op::information, Type::real(), loops.loops, {sample.term, hypothesis.term},
                      text);
}

TermRef Checker::error_rate(Meanings arguments, std::string_view text) {
    const TermRef hypothesis = as_set(arguments[0]), data = as_value(arguments[1]);
    const Type example{Kind::tuple, {*hypothesis->type.element(), Type::integer()}};
    const bool is_law = data->type.kind == Kind::distribution;
    if (!comparable(data->type,
                    is_law ? Type::distribution_on(example) : Type::sequence_of(example))) {
        mismatch(arguments[1], "a sample or a distribution on examples",
                 "an example is a pair `(x, y)`; `labelled(P, h)` is a distribution on examples");
    }
    return make(is_law ? Op::true_error : Op::empirical_error, Type::real(), {hypothesis, data},
                text);
}

} // namespace assay::language

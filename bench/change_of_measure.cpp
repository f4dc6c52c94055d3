// Certified cases of Lemma 9 on 6 points per CPU second, generation included. Only cases that meet
// the premise count.
// The argument, if any, is the rate of change_of_measure_hypothesis.py on this machine.
#include "assay/assay.hpp"
#include "assay/check/catalogue.hpp"
#include "assay/check/checker.hpp"
#include "assay/search/sampler.hpp"
#include "assay/search/trial_runner.hpp"

#include <fmt/format.h>
#include <mpfi.h>

#include <chrono>
#include <ctime>

using namespace assay;

namespace {

constexpr int points = 6;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Weights {
    std::array<unsigned long, points> mu{}, nu{};
    unsigned long mu_total = 0, nu_total = 0, mu_event = 0, nu_event = 0;

    explicit Weights(Random& random) {
        const int event = random.between(1, (1 << points) - 2);
        for (int x = 0; x < points; ++x) {
            mu_total += mu[x] = random.between(1, 1000);
            nu_total += nu[x] = random.between(1, 1000);
            mu_event += (event >> x & 1) * mu[x];
            nu_event += (event >> x & 1) * nu[x];
        }
    }
};

bool holds_in_doubles(const Weights& w) {
    const auto share = [](unsigned long part, unsigned long all) {
        return static_cast<double>(part) / static_cast<double>(all);
    };
    double divergence = 0;
    for (int x = 0; x < points; ++x) {
        const double p = share(w.mu[x], w.mu_total);
        divergence += p * std::log2(p / share(w.nu[x], w.nu_total));
    }
    return share(w.mu_event, w.mu_total) <=
           (divergence + 1) / std::log2(share(w.nu_total, w.nu_event));
}

// Plain GMP fractions and 64-bit MPFI enclosures, with every variable allocated once.
class PlainCertifier {
public:
    PlainCertifier() {
        mpq_inits(p_, q_, nullptr);
        mpfi_init2(sum_, 64);
        mpfi_init2(term_, 64);
    }
    ~PlainCertifier() {
        mpq_clears(p_, q_, nullptr);
        mpfi_clear(sum_);
        mpfi_clear(term_);
    }
    PlainCertifier(const PlainCertifier&) = delete;
    PlainCertifier& operator=(const PlainCertifier&) = delete;

    bool holds(const Weights& w) {
        mpfi_set_ui(sum_, 1);
        for (int x = 0; x < points; ++x) {
            set(p_, w.mu[x], w.mu_total);
            set(q_, w.nu[x], w.nu_total);
            mpq_div(q_, p_, q_);
            log_of_q();
            mpfi_mul_q(term_, term_, p_);
            mpfi_add(sum_, sum_, term_);
        }
        set(q_, w.nu_total, w.nu_event);
        log_of_q();
        mpfi_div(sum_, sum_, term_);
        set(p_, w.mu_event, w.mu_total);
        return mpfr_cmp_q(&sum_->left, p_) >= 0;
    }

private:
    static void set(mpq_ptr target, unsigned long top, unsigned long bottom) {
        mpq_set_ui(target, top, bottom);
        mpq_canonicalize(target);
    }
    void log_of_q() {
        mpfi_set_q(term_, q_);
        mpfi_log2(term_, term_);
    }

    mpq_t p_, q_;
    mpfi_t sum_, term_;
};

double baseline_rate(int cases, const std::function<bool(const Weights&)>& holds) {
    Random random(0);
    const double start = cpu_seconds();
    for (int i = 0; i < cases; ++i) {
        if (!holds(Weights(random))) throw std::logic_error("a baseline did not confirm the lemma");
    }
    return cases / (cpu_seconds() - start);
}

// The baselines' generator: weights uniform on 1..1000, and an event that is neither empty nor all.
class PlainSource final : public Source {
public:
    void fill(Draw& draw, std::span<const Draw>) override {
        const bool is_event = draw.request.kind == Request::Kind::subset;
        int event = is_event ? random_.between(1, (1 << points) - 2) : 0;
        for (Rational& cell : draw.cells) {
            cell = is_event ? event & 1 : random_.between(1, 1000);
            event /= 2;
        }
    }

private:
    Random random_{0};
};

enum class Generator { plain, shapes };

// Draws a fresh case, certifies it and keeps its evidence, as a search does between its climbs.
double sampling_rate(const Claim& claim, Generator generator) {
    const HuntOrder order{claim};
    search::TrialRunner runner(order);
    search::Sampler sampler(runner.random);
    PlainSource plain;
    const double start = cpu_seconds();
    for (int i = 0; i < 2'000'000; ++i) {
        if (generator == Generator::plain) {
            runner.run(plain, {});
        } else {
            sampler.start(1);
            runner.run(sampler, {});
        }
    }
    if (runner.evidence.counterexample || runner.evidence.undecided > 0)
        throw std::logic_error("sampling did not confirm the lemma");
    return static_cast<double>(runner.evidence.premise_held) / (cpu_seconds() - start);
}

struct Rates {
    double per_cpu_second;
    double per_second;
};

// The whole search, as `assay check` runs it: it also climbs, and visits scales past machine integers.
Rates search_rate(const Claim& claim, std::int64_t cases, int jobs) {
    const Claim* const claims = &claim;
    const double start = cpu_seconds();
    const auto wall_start = std::chrono::steady_clock::now();
    const Run run = check({&claims, 1}, {.cases = cases}, {.jobs = jobs});
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
    if (run.results[0].verdict != Verdict::tested)
        throw std::logic_error("the search did not confirm the lemma");
    const auto certified = static_cast<double>(run.results[0].evidence.premise_held);
    return {certified / (cpu_seconds() - start), certified / wall.count()};
}

void lemma_9(Case& c) {
    const auto mu = c.distribution("mu", points);
    const auto nu = c.distribution("nu", points);
    const auto event = c.subset("E", points);
    c.assume(0 < nu(event) && nu(event) < 1);
    c.show(mu(event) <= (kl(mu, nu) + 1) / log2(1 / nu(event)));
}

constexpr const char* lemma_9_text = "dist mu, nu on 1..6; subset E of 1..6; assume 0 < nu(E) < 1\n"
                                     "show mu(E) <= (KL(mu || nu) + 1) / log(1 / nu(E))";

} // namespace

int main(int argc, char** argv) {
    const double hypothesis = argc > 1 ? std::stod(argv[1]) : NAN;
    PlainCertifier certifier;
    const double plain =
        baseline_rate(30'000, [&](const Weights& w) { return certifier.holds(w); });
    const auto print = [&](std::string_view method, double rate) {
        fmt::print("{:36} {:>12.0f} {:>12.2f} {:>14.0f}\n", method, rate, rate / plain,
                   rate / hypothesis);
        std::fflush(stdout);
    };
    fmt::print("{:36} {:>12} {:>12} {:>14}\n", "", "cases/CPU s", "x mpq+MPFI", "x Hypothesis");
    if (argc > 1) print("Hypothesis with mpmath", hypothesis);
    print("mpq and MPFI", plain);
    print("doubles (unsound)", baseline_rate(5'000'000, holds_in_doubles));

    const Claim module{.id = "bench/lemma-9", .body = lemma_9};
    Catalogue catalogue;
    catalogue.add({"bench", "", lemma_9_text});
    for (const Claim* claim : {&module, catalogue.claims()[0]}) {
        const std::string kind = claim == &module ? "C++ module" : "claim file";
        print(kind + ", the same generator", sampling_rate(*claim, Generator::plain));
        print(kind + ", the search's shapes", sampling_rate(*claim, Generator::shapes));
        print(kind + ", whole search", search_rate(*claim, 1'000'000, 1).per_cpu_second);
    }
    const double one_job = search_rate(module, 2'000'000, 1).per_second;
    fmt::print("\nTwo jobs give {:.2f} times one.\n",
               search_rate(module, 2'000'000, 2).per_second / one_job);
}

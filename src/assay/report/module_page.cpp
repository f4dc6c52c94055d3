#include "assay/report/module_page.hpp"

#include "assay/report/escape.hpp"
#include "assay/report/markdown_pieces.hpp"
#include "assay/report/needs_graph.hpp"
#include "assay/report/phrases.hpp"
#include "assay/report/proof.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay::markdown {

namespace {

std::string quoted_block(std::string_view text) {
    std::string result;
    for (text = text.substr(0, text.find_last_not_of('\n') + 1); !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        result += line.empty() ? ">\n" : fmt::format("> {}\n", line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return result + "\n";
}

// One row of ratios for each size variable, thinned to what fits a page.
std::string by_size_tables(const ComparisonSeen& seen, const Evidence& evidence) {
    constexpr std::array thinned{1, 2, 3, 4, 6, 8, 12, 16};
    constexpr std::size_t most_columns = 14;
    std::string text;
    int tables = 0;
    for (const VariableSeen& variable : evidence.variables) {
        const auto found = seen.by_size.find(variable.name);
        if (found == seen.by_size.end()) continue;
        const std::vector<double>& ratios = found->second;
        const bool crowded =
            std::ranges::count_if(ratios, [](double it) { return !std::isnan(it); }) > 10;
        Table cells{{markdown_text(variable.size_name()) + " up to"}, {"tightness"}};
        double best = -HUGE_VAL;
        for (int size = 0; size < std::ssize(ratios); ++size) {
            best = std::fmax(best, ratios[size]);
            const bool is_last = size + 1 == std::ssize(ratios);
            const bool is_shown =
                (!crowded || size > 16 || std::ranges::count(thinned, size) > 0) &&
                cells[0].size() < most_columns;
            if (std::isinf(best) || !(is_last || is_shown) ||
                (!crowded && std::isnan(ratios[size])))
                continue;
            cells[0].push_back(std::to_string(
                std::min(largest_in_class(size), variable.reached.value_or(INT64_MAX))));
            // The tightest case's ratio is known exactly, the others' only from below.
            cells[1].push_back(
                ratio_text(best == seen.ratio ? seen.tightness : Rational::from_double(best)));
            if (!is_last) best = -HUGE_VAL;
        }
        if (cells[0].size() > 2 && ++tables <= 3) text += table(cells);
    }
    return text;
}

std::string one_per_line(const Instance& values) {
    std::string text;
    for (const NamedValue& variable : values) text += wrapped(to_string({variable})) + "\n";
    return text;
}

std::string tightness_details(const Evidence& evidence) {
    std::string text;
    int number = 0;
    for (const auto& [site, seen] : evidence.comparisons) {
        const Exhibit& exhibit = seen.tightest.exhibit;
        if (evidence.comparisons.size() > 1)
            text += fmt::format("Inequality {} has tightness {}. ", ++number,
                                ratio_text(seen.tightness));
        text += exhibit.sides ? "The tightest case reads " +
                                    markdown_text(sides_text(*exhibit.sides)) + ".\n\n"
                              : "\n\n";
        if (!exhibit.values.empty() && is_brief(exhibit.values))
            text += fenced(one_per_line(exhibit.values), "text");
        for (const auto& [name, remark] : exhibit.remarks)
            text += markdown_text(fmt::format("Here {} is {}.", name, remark)) + "\n\n";
        text += by_size_tables(seen, evidence);
    }
    if (text.empty()) return "";
    return "<details><summary>The tightest case, and tightness by size</summary>\n\n" + text +
           "</details>\n\n";
}

std::string result_block(const ClaimResult& result) {
    const Evidence& evidence = result.evidence;
    std::string text = fmt::format("{}: {}.", verdict(result), markdown_text(basis_text(result)));
    if (const auto tightness = result.tightness())
        text += " Tightness " + ratio_text(*tightness) + ".";
    if (result.claim->role == Role::control) text += " This is a control, made false on purpose.";
    for (const std::string& remark : result.remarks) text += " " + markdown_text(remark);
    text += "\n\n";
    if (result.witness() != nullptr) return quoted_block(text + witness(result));
    if (result.certificate)
        text += proof_markdown(*result.claim->linear, *result.certificate) + "\n";
    // A claim in the claim language has its quantifiers typeset above.
    if (const std::string domain = domain_text(evidence);
        !domain.empty() && result.claim->typeset.empty())
        text += "Domain. " + markdown_text(domain) + ".\n\n";
    for (const auto& [name, largest] : evidence.observations) {
        if (std::isfinite(largest))
            text += fmt::format("The largest {} seen: {}.\n\n", markdown_text(name),
                                ratio_text(Rational::from_double(largest), 6));
    }
    return quoted_block(text + tightness_details(evidence));
}

std::string shared_code(const Part& part) {
    if (part.language == "cpp") return fenced(part.text, "cpp");
    if (!part.language.starts_with("define")) {
        return fmt::format("<details><summary>Shared code: {}</summary>\n\n{}</details>\n\n",
                           part.language, fenced(part.text, "cpp"));
    }
    const std::string name = part.language.substr(part.language.rfind(' ') + 1);
    return "**Definition " + markdown_text(name) + ".**\n\n" + fenced(part.text, "text");
}

std::string claim_section(const Claim& claim, const Run& run) {
    std::string text = fmt::format("<a id=\"{}\"></a>\n\n", anchor(claim));
    if (claim.in_claim_language)
        text += fmt::format("**Claim {}.**\n\n", markdown_text(short_name(claim)));
    // Not marked `claim`, so that a folder can be checked with its report inside it.
    text += fenced(claim.code, claim.in_claim_language ? "text" : "cpp");
    if (!claim.typeset.empty()) text += claim.typeset + "\n\n";
    const ClaimResult* result = run.find(claim.id);
    return text + (result != nullptr ? result_block(*result) : "> Not checked in this run.\n\n");
}

} // namespace

std::string figure_path(const Module& module, std::string_view figure) {
    return fmt::format("{}-{}.svg", module.id, figure);
}

std::string module_page(const Module& module, const Run& run) {
    const auto depth = static_cast<std::size_t>(std::ranges::count(page_path(module), '/'));
    std::string text =
        fmt::format("[Index]({}) · [Errata]({})\n\n", link_target("README.md", depth),
                    link_target("errata.md", depth));
    if (module.title == module.id) text += "# " + markdown_text(module.id) + "\n\n";
    for (const Part& part : module.parts) {
        switch (part.kind) {
        case Part::Kind::prose: text += part.text + "\n"; break;
        case Part::Kind::code: text += shared_code(part); break;
        case Part::Kind::claim:
            text += claim_section(*std::ranges::find(module.claims, part.text, &Claim::id), run);
            break;
        case Part::Kind::figure:
            text += fmt::format("![{}]({})\n\n", markdown_text(part.text),
                                link_target(figure_path(module, part.text), depth));
            break;
        }
    }
    const Module* const own = &module;
    if (const std::string graph = needs_graph({&own, 1}, run); !graph.empty())
        text += "## What rests on what\n\n" + graph;
    return text;
}

} // namespace assay::markdown

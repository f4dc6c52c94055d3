#include "assay/report/escape.hpp"
#include "assay/report/pvi_content.hpp"
#include "assay/report/pvi_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

std::string aligned(const report::PviTable& table) {
    const std::size_t columns = table.alignment.size();
    std::vector<std::size_t> widths(columns);
    for (const std::vector<std::string>& row : table.rows) {
        for (std::size_t column = 0; column < columns; ++column) {
            const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
            const std::size_t width = std::ranges::count_if(row[column], starts_character);
            widths[column] = std::max(widths[column], width);
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : table.rows) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::string cell = printable_text(row[column]);
            text += table.alignment[column] == 'l' ? fmt::format("  {:<{}}", cell, widths[column])
                                                   : fmt::format("  {:>{}}", cell, widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace

std::string pvi_terminal(const dataset::Estimate& estimate, std::size_t top) {
    std::string text = printable_text(report::pvi_method(estimate)) + "\n";
    text +=
        fmt::format("{}\n\n{}\n{}\n{}", report::pvi_caveat, aligned(report::pvi_columns(estimate)),
                    aligned(report::pvi_figures(estimate)), aligned(report::pvi_classes(estimate)));
    if (top > 0) {
        text += "\nThe rows most likely mislabelled:\n\n" +
                aligned(report::pvi_suspects(estimate, top));
    }
    return text;
}

} // namespace assay

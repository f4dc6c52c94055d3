#include "assay/report/escape.hpp"

#include <algorithm>

namespace assay {
namespace {

bool is_letter_or_digit(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether the character at `at` could be markup. The others are left alone, so that the source
/// of a page stays readable. `first_non_digit` is where a list item's number would end.
bool needs_backslash(std::string_view text, std::size_t at, std::size_t first_non_digit) {
    const std::string_view before = text.substr(0, at);
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool ends_list_number = at > 0 && at == first_non_digit && next == ' ';
    switch (text[at]) {
    case '-':
    case '+':
    case '=': return at == 0;
    case ')': return ends_list_number;
    case '.': return ends_list_number || before.ends_with("www");
    case ':': return next != ' ';
    case '_': return at == 0 || !is_letter_or_digit(before.back()) || !is_letter_or_digit(next);
    default: return std::string_view("\\`*[]<>|&~$#").find(text[at]) != std::string_view::npos;
    }
}

} // namespace

std::string printable_text(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
        const bool is_c1_control = byte == 0xC2 && next >= 0x80 && next <= 0x9F;
        if (is_c1_control) ++at;
        result += byte < 0x20 || byte == 0x7F || is_c1_control ? ' ' : text[at];
    }
    return result;
}

std::string markdown_text(std::string_view text) {
    std::string line = printable_text(text);
    // Leading spaces would start a code block, and Markdown does not show them anyway.
    line.erase(0, line.find_first_not_of(' '));
    const std::size_t first_non_digit = line.find_first_not_of("0123456789");

    std::string result;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (needs_backslash(line, at, first_non_digit)) result += '\\';
        result += line[at];
        // Addresses and mentions are linked after escapes are resolved; a comment splits them.
        if (line[at] == '@') result += "<!-- -->";
    }
    return result;
}

} // namespace assay

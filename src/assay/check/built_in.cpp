#include "assay/check/built_in.hpp"

#include "assay/claim/suites.hpp"
#include "assay/language/claim_file.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace assay {

namespace {

Module introduction(const BuiltInText& readme) {
    Module module{
        .id = readme.suite, .title = readme.suite, .file = readme.file, .is_introduction = true};
    std::string_view text = readme.text;
    if (text.starts_with("# ")) {
        module.title = text.substr(2, text.find('\n') - 2);
        text.remove_prefix(module.title.size() + 2);
    }
    module.parts.push_back({Part::Kind::prose, std::string(text), 1});
    return module;
}

std::string_view suite_of(const Module& module) {
    return std::string_view(module.id).substr(0, module.id.find('/'));
}

std::vector<Module> load() {
    std::vector<Module> modules = registered_modules();
    for (Module& module : modules) fill_in_claim_blocks(module);
    for (const BuiltInText& text : registered_texts()) {
        const std::string stem = text.file.substr(0, text.file.rfind('.'));
        modules.push_back(stem == "README"
                              ? introduction(text)
                              : read_claim_file(text.text, text.suite + "/" + stem, text.file));
    }
    // Suites of papers, which have sections, come before the others.
    std::set<std::string, std::less<>> papers;
    for (const Module& module : modules) {
        if (!module.section.empty()) papers.emplace(suite_of(module));
    }
    const auto suite_order = [&](const Module& it) {
        return std::tuple(!papers.contains(suite_of(it)), suite_of(it), !it.is_introduction);
    };
    std::ranges::sort(modules, [&](const Module& a, const Module& b) {
        if (suite_order(a) != suite_order(b)) return suite_order(a) < suite_order(b);
        return strverscmp((a.section + " " + a.id).c_str(), (b.section + " " + b.id).c_str()) < 0;
    });
    std::set<std::string_view> ids;
    for (const Module& module : modules) {
        for (const Claim& claim : module.claims) {
            if (!ids.insert(claim.id).second)
                throw std::logic_error("two built-in claims have the id " + claim.id);
        }
    }
    return modules;
}

} // namespace

const std::vector<Module>& built_in_modules() {
    static const std::vector<Module> modules = load();
    return modules;
}

bool is_built_in(const Claim& claim) {
    return std::ranges::any_of(built_in_modules(), [&](const Module& module) {
        return std::ranges::any_of(module.claims, [&](const Claim& it) { return &it == &claim; });
    });
}

} // namespace assay

#include "assay/claim/registry.hpp"

#include "assay/claim/input_error.hpp"
#include "assay/claim/suites.hpp"
#include "assay/claim/weave.hpp"

#include <algorithm>
#include <map>

namespace assay {

namespace {

struct RegisteredClaim {
    std::string_view name;
    void (*body)(Case&);
    std::vector<ClaimOption> (*options)();
};

struct RegisteredFile {
    std::string_view name;
    std::string_view section;
    std::string_view source;
    std::vector<RegisteredClaim> claims;
    std::vector<Figure> figures;
};

// By suite and file name. A function's static, so that it exists before any module registers.
auto& registry() {
    static std::map<std::pair<std::string_view, std::string_view>, RegisteredFile> files;
    return files;
}

RegisteredFile& entry(detail::ModuleFile file) {
    return registry()[{file.suite, file.path.substr(file.path.find_last_of("/\\") + 1)}];
}

Module build(std::string_view suite, std::string_view file, const RegisteredFile& registered) {
    Module module{.id = std::string(suite) + "/" + std::string(registered.name),
                  .section = std::string(registered.section),
                  .file = std::string(file),
                  .figures = registered.figures};
    if (registered.name.empty()) throw std::logic_error(module.file + " has no ASSAY_MODULE line");
    for (const auto& [name, body, options] : registered.claims) {
        Claim claim{.id = module.id + "/" + std::string(name), .body = body, .file = module.file};
        for (const ClaimOption& option : options()) option(claim);
        module.claims.push_back(std::move(claim));
    }
    weave(module, registered.source);
    std::vector<std::string_view> sources{registered.source};
    for (std::size_t i = 0; i < sources.size(); ++i) {
        for (const auto& [key, header] : registry()) {
            if (key.first != suite || !key.second.ends_with(".hpp") ||
                std::ranges::count(sources, header.source) > 0)
                continue;
            if (sources[i].find("#include \"" + std::string(key.second) + '"') ==
                std::string_view::npos)
                continue;
            weave_header(module, key.second, header.source);
            sources.push_back(header.source);
        }
    }
    return module;
}

} // namespace

ClaimOption step() {
    return [](Claim& claim) { claim.role = Role::step; };
}

ClaimOption erratum(Flaw flaw, Expectation expected) {
    return [=](Claim& claim) {
        claim.role = Role::erratum;
        claim.flaw = flaw;
        claim.expected = expected;
    };
}

ClaimOption control() {
    return [](Claim& claim) {
        claim.role = Role::control;
        claim.expected = Expectation::refuted;
    };
}

ClaimOption expect(Expectation expected) {
    return [=](Claim& claim) { claim.expected = expected; };
}

ClaimOption tightness(const Real& least) {
    return
        [fraction = least.rational().value()](Claim& claim) { claim.least_tightness = fraction; };
}

ClaimOption needs(std::string_view id) {
    return [name = std::string(id)](Claim& claim) {
        // The segments that the name leaves out are the claim's own.
        const auto given = std::ranges::count(name, '/');
        const auto kept = given == 0   ? claim.id.rfind('/') + 1
                          : given == 1 ? claim.id.find('/') + 1
                                       : 0;
        claim.needs.push_back(claim.id.substr(0, kept) + name);
    };
}

ClaimOption example(std::string_view values) {
    return
        [instance = parse_instance(values)](Claim& claim) { claim.examples.push_back(instance); };
}

ClaimOption effort(int factor) {
    return [=](Claim& claim) { claim.effort = factor; };
}

bool detail::register_module(ModuleFile file, std::string_view name,
                             std::string_view section) noexcept {
    entry(file).name = name;
    entry(file).section = section;
    return true;
}

bool detail::register_claim(ModuleFile file, std::string_view name, void (*body)(Case&),
                            std::vector<ClaimOption> (*options)()) noexcept {
    entry(file).claims.push_back({name, body, options});
    return true;
}

bool detail::register_figure(ModuleFile file, std::string_view name, void (*draw)(Plot&)) noexcept {
    entry(file).figures.push_back({std::string(name), draw});
    return true;
}

bool detail::register_source(ModuleFile file, std::string_view text) noexcept {
    entry(file).source = text;
    return true;
}

std::vector<Module> registered_modules() {
    std::vector<Module> modules;
    std::map<std::string, std::string_view> type_owners;
    for (const auto& [key, file] : registry()) {
        for (const std::string& type :
             global_types(key.second.ends_with(".md") ? "" : file.source)) {
            const auto [owner, is_new] = type_owners.emplace(type, key.second);
            if (is_new) continue;
            throw InputError(std::string(owner->second) + " and " + std::string(key.second) +
                             " both define the type " + type + ": put each inside `namespace { }`");
        }
        if (!file.name.empty() || !file.claims.empty())
            modules.push_back(build(key.first, key.second, file));
    }
    return modules;
}

std::vector<BuiltInText> registered_texts() {
    std::vector<BuiltInText> texts;
    for (const auto& [key, file] : registry()) {
        if (key.second.ends_with(".md"))
            texts.push_back({std::string(key.first), std::string(key.second), file.source});
    }
    return texts;
}

} // namespace assay

#include "models/xml.hpp"

#include <fmt/core.h>

#include "support/limits.hpp"

namespace bni {

void load_xml(pugi::xml_document& document, const ModelSource& source) {
    const pugi::xml_parse_result result =
        document.load_buffer(source.text.data(), source.text.size());
    if (!result) {
        source.fail(static_cast<std::size_t>(result.offset),
                    fmt::format("it is not well-formed XML: {}", result.description()));
    }
    struct DepthCheck : pugi::xml_tree_walker {
        bool for_each(pugi::xml_node& /*node*/) override {
            return static_cast<std::size_t>(depth()) <= limits::nesting;
        }
    } check;
    if (!document.traverse(check)) {
        throw InputError(source.path, fmt::format("it nests deeper than the limit of {} levels",
                                                  limits::nesting));
    }
}

void fail_at(pugi::xml_node element, const ModelSource& source, const std::string& message) {
    source.fail(static_cast<std::size_t>(element.offset_debug()), message);
}

std::string xml_text(const pugi::xml_document& document) {
    struct Collector : pugi::xml_writer {
        std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        void write(const void* bytes, std::size_t size) override {
            text.append(static_cast<const char*>(bytes), size);
        }
    } collector;
    document.print(collector, " ");
    return std::move(collector.text);
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view namespace_of(std::string_view name, pugi::xml_node element) {
    const std::size_t colon = name.find(':');
    const std::string declaration =
        colon == std::string_view::npos ? "xmlns" : "xmlns:" + std::string(name.substr(0, colon));
    for (; !element.empty(); element = element.parent()) {
        if (const auto found = element.attribute(declaration.c_str())) return found.value();
    }
    return {};
}

std::vector<pugi::xml_node> child_elements(pugi::xml_node parent) {
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() == pugi::node_element) elements.push_back(child);
    }
    return elements;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) element.append_attribute(key) = value;
    return element;
}

}  // namespace bni

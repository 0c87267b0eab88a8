// What the XML formats share.
#pragma once

#include <pugixml.hpp>

#include "models/formats.hpp"

namespace bni {

/// Refuses bad syntax and deep nesting.
void load_xml(pugi::xml_document& document, const ModelSource& source);

/// Throws an InputError with the element's line and column.
[[noreturn]] void fail_at(pugi::xml_node element, const ModelSource& source,
                          const std::string& message);

[[nodiscard]] std::string xml_text(const pugi::xml_document& document);

/// "model" for "sbml:model".
[[nodiscard]] std::string_view local_name(std::string_view name);

/// The namespace of an element's or attribute's `name` as it stands in `element`.
[[nodiscard]] std::string_view namespace_of(std::string_view name, pugi::xml_node element);

/// Without text and comments.
[[nodiscard]] std::vector<pugi::xml_node> child_elements(pugi::xml_node parent);

using XmlAttributes = std::initializer_list<std::pair<const char*, const char*>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes = {});

}  // namespace bni

// Takes files out of a zip or tar archive.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace bni {

/// The content of each of `names`. Throws if one is absent or the archive is damaged; `address` is
/// for the message.
[[nodiscard]] std::map<std::string, std::string> unpack(std::string_view bytes,
                                                        std::set<std::string> names,
                                                        const std::string& address);

}  // namespace bni

// Downloads over HTTP and HTTPS.
#pragma once

#include <curl/curl.h>

#include <memory>
#include <string>

namespace bni {

/// Far above any data set in the catalogue. It holds for a download and for an unpacked file.
inline constexpr std::size_t most_download_bytes = std::size_t{1} << 30U;

/// Keeps its connections from one download to the next.
class WebClient {
public:
    WebClient();

    /// The whole content. Throws if there is any less.
    [[nodiscard]] std::string get(const std::string& address);

private:
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_;
};

}  // namespace bni

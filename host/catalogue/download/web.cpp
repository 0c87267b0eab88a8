#include "catalogue/download/web.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "support/installation.hpp"

namespace bni {
namespace {

std::size_t append_bytes(char* bytes, std::size_t /*one*/, std::size_t count,
                         void* target) noexcept {
    std::string& content = *static_cast<std::string*>(target);
    if (content.size() + count > most_download_bytes) return 0;
    content.append(bytes, count);
    return count;
}

}  // namespace

WebClient::WebClient() : curl_(curl_easy_init(), curl_easy_cleanup) {
    constexpr long patience_seconds = 30;
    CURL* curl = curl_.get();
    if (curl == nullptr) throw std::runtime_error("libcurl cannot start");
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience_seconds);
    curl_easy_setopt(curl, CURLOPT_USERAGENT,
                     fmt::format("bni/{}", installation::version()).c_str());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_bytes);
}

std::string WebClient::get(const std::string& address) {
    std::string content;
    std::array<char, CURL_ERROR_SIZE> detail{};
    curl_easy_setopt(curl_.get(), CURLOPT_URL, address.c_str());
    curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &content);
    curl_easy_setopt(curl_.get(), CURLOPT_ERRORBUFFER, detail.data());
    const CURLcode code = curl_easy_perform(curl_.get());
    curl_easy_setopt(curl_.get(), CURLOPT_ERRORBUFFER, nullptr);
    if (code == CURLE_OK) return content;
    const char* reason = detail[0] != '\0' ? detail.data() : curl_easy_strerror(code);
    if (code == CURLE_WRITE_ERROR) reason = "it is larger than 1 GiB";
    throw std::runtime_error(fmt::format("cannot download {}: {}", address, reason));
}

}  // namespace bni

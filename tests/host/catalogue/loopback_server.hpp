// A web server on this machine alone, for the length of a test.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <map>
#include <string>
#include <system_error>
#include <thread>

namespace bni::test {

struct Page {
    std::string content;
    bool cut = false;  ///< the connection closes halfway through
};

class LoopbackServer {
public:
    explicit LoopbackServer(std::map<std::string, Page> pages)
        : pages_(std::move(pages)), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        if (bind(socket_, generic, size) != 0 || listen(socket_, 4) != 0 ||
            getsockname(socket_, generic, &size) != 0) {
            throw std::system_error(errno, std::generic_category(), "the loopback server");
        }
        port_ = ntohs(address.sin_port);
        thread_ = std::thread([this] {
            for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
                answer(client);
            }
        });
    }
    ~LoopbackServer() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    [[nodiscard]] std::string address() const {
        return "http://127.0.0.1:" + std::to_string(port_) + "/";
    }
    [[nodiscard]] int requests() const { return requests_; }

private:
    void answer(int client) {
        std::string request;
        while (!request.ends_with("\r\n\r\n")) {
            std::array<char, 1024> block{};
            const ssize_t count = recv(client, block.data(), block.size(), 0);
            if (count <= 0) return;
            request.append(block.data(), count);
        }
        ++requests_;
        const std::size_t start = request.find('/') + 1;
        const auto found = pages_.find(request.substr(start, request.find(' ', start) - start));
        const Page page = found == pages_.end() ? Page() : found->second;
        std::string reply = found == pages_.end() ? "HTTP/1.1 404 Not Found" : "HTTP/1.1 200 OK";
        reply += "\r\nConnection: close\r\nContent-Length: " + std::to_string(page.content.size());
        reply += "\r\n\r\n" + page.content.substr(0, page.content.size() / (page.cut ? 2 : 1));
        send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    }

    std::map<std::string, Page> pages_;
    int socket_;
    std::uint16_t port_ = 0;
    std::atomic<int> requests_ = 0;
    std::thread thread_;
};

}  // namespace bni::test

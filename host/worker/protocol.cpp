#include "worker/protocol.hpp"

#include <sys/socket.h>
#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <array>
#include <sstream>

#include "support/huge_pages.hpp"

namespace bni {
namespace {

using Writer = cereal::BinaryOutputArchive;
using Reader = cereal::BinaryInputArchive;

/// Sends a vector of the ABI's structs, which have no padding, in one piece.
template <class Archive, class Element>
void in_bulk(Archive& archive, std::vector<Element>& elements) {
    std::uint64_t size = elements.size();
    archive(size);
    if constexpr (Archive::is_loading::value) reserve_huge(elements, size);
    elements.resize(size);
    archive(cereal::binary_data(elements.data(), size * sizeof(Element)));
}

}  // namespace

template <class Archive>
void serialize(Archive& archive, BitMatrix& matrix) {
    archive(matrix.columns, matrix.length, matrix.words);
}

template <class Archive>
void serialize(Archive& archive, Data& data) {
    archive(data.genes, data.samples, data.times, data.weights, data.values, data.bits, data.known,
            data.was_binary);
    in_bulk(archive, data.series);
    in_bulk(archive, data.perturbations);
}

template <class Archive>
void serialize(Archive& archive, Rule& rule) {
    archive(rule.target, rule.regulators, rule.signs, rule.operands, rule.words, rule.weight,
            rule.member);
    in_bulk(archive, rule.nodes);
}

template <class Archive>
void serialize(Archive& archive, Model& model) {
    archive(model.genes, model.rules, model.member_weights, model.flags);
    in_bulk(archive, model.edges);
}

template <class Archive>
void serialize(Archive& archive, Item& item) {
    archive(item.name, item.type, item.numbers, item.text);
}

template <class Archive>
void serialize(Archive& archive, Attractor& attractor) {
    archive(attractor.states, attractor.size, attractor.basin);
}

template <class Archive>
void serialize(Archive& archive, Result& result) {
    archive(result.model, result.data, result.items, result.attractors, result.notes,
            result.partial);
    in_bulk(archive, result.splits);
}

template <class Archive>
void serialize(Archive& archive, ParameterInfo& parameter) {
    archive(parameter.name, parameter.help, parameter.type, parameter.default_value,
            parameter.minimum, parameter.maximum, parameter.choices);
}

template <class Archive>
void serialize(Archive& archive, PresetInfo& preset) {
    archive(preset.name, preset.help, preset.settings);
}

template <class Archive>
void serialize(Archive& archive, PluginInfo& plugin) {
    archive(plugin.id, plugin.version, plugin.kind, plugin.summary, plugin.citation, plugin.needs,
            plugin.uses, plugin.yields, plugin.parameters, plugin.presets, plugin.library,
            plugin.index, plugin.sha256, plugin.manifest, plugin.command);
}

template <class Archive>
void serialize(Archive& archive, Argument& argument) {
    archive(argument.name, argument.type, argument.text, argument.number);
}

template <class Archive>
void serialize(Archive& archive, Configured& configured) {
    archive(configured.plugin, configured.arguments, configured.slots, configured.slot_name);
}

template <class Archive>
void serialize(Archive& archive, ScannedLibrary& library) {
    archive(library.stamp, library.plugins, library.fault);
}

namespace {

/// A borrowed part of the inputs arrives as an owned one.
template <class Part>
struct Borrowed {
    const Part* part;

    void save(Writer& archive) const {
        archive(part != nullptr);
        if (part != nullptr) archive(*part);
    }
};

template <class Part>
struct Owned {
    std::optional<Part>* part;

    void load(Reader& archive) {
        bool present = false;
        archive(present);
        if (present) archive(part->emplace());
    }
};

template <class Element>
std::vector<Element> to_vector(std::span<const Element> elements) {
    return {elements.begin(), elements.end()};
}

struct ByteCounter : std::streambuf {
    std::size_t bytes = 0;

    std::streamsize xsputn(const char* /*first*/, std::streamsize count) override {
        bytes += static_cast<std::size_t>(count);
        return count;
    }
};

/// It measures first, since a buffer that grows would touch up to four times the memory.
template <class... Values>
std::string pack(const Values&... values) {
    ByteCounter counter;
    std::ostream measured(&counter);
    Writer{measured}(values...);
    std::string room;
    reserve_huge(room, counter.bytes);
    std::ostringstream stream(std::move(room));
    Writer{stream}(values...);
    return std::move(stream).str();
}

template <class... Values>
void unpack(std::string bytes, Values&&... values) {
    std::istringstream stream(std::move(bytes));
    Reader{stream}(values...);
}

/// Repeats send() or recv() until all bytes have passed.
template <class Transfer, class Byte>
bool transfer_all(Transfer transfer, int socket, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t done = transfer(socket, bytes, size, MSG_NOSIGNAL);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) return false;
        bytes += done;
        size -= static_cast<std::size_t>(done);
    }
    return true;
}

using MessageHeader = std::array<std::uint64_t, 2>;

}  // namespace

bool send_message(int socket, const Message& message) {
    const MessageHeader header{static_cast<std::uint64_t>(message.type), message.body.size()};
    return transfer_all(send, socket, reinterpret_cast<const char*>(header.data()),
                        sizeof header) &&
           transfer_all(send, socket, message.body.data(), message.body.size());
}

std::optional<Message> receive_message(int socket) {
    MessageHeader header{};
    if (!transfer_all(recv, socket, reinterpret_cast<char*>(header.data()), sizeof header))
        return std::nullopt;
    Message message{static_cast<MessageType>(header[0]), {}};
    reserve_huge(message.body, header[1]);
    message.body.resize(header[1]);
    if (!transfer_all(recv, socket, message.body.data(), message.body.size())) return std::nullopt;
    return message;
}

std::string encode(const Job& job) {
    const Inputs& in = job.inputs;
    return pack(*job.plugin, job.key, job.threads, job.stopped, Borrowed<Data>{in.data},
                Borrowed<Data>{in.training}, to_vector(in.training_mask), Borrowed<Model>{in.model},
                Borrowed<Model>{in.prior}, Borrowed<Model>{in.reference}, to_vector(in.regulators),
                to_vector(in.items), in.wanted);
}

ReceivedJob decode_job(std::string bytes) {
    ReceivedJob job;
    boundary::OwnedInputs& in = job.inputs;
    unpack(std::move(bytes), job.plugin, job.key, job.threads, job.stopped, Owned<Data>{&in.data},
           Owned<Data>{&in.training}, in.training_mask, Owned<Model>{&in.model},
           Owned<Model>{&in.prior}, Owned<Model>{&in.reference}, in.regulators, in.items,
           in.wanted);
    return job;
}

std::string encode(const Result& result) { return pack(result); }

Result decode_result(std::string bytes) {
    Result result;
    unpack(std::move(bytes), result);
    return result;
}

std::string encode(const std::vector<ScannedLibrary>& libraries) { return pack(libraries); }

std::vector<ScannedLibrary> decode_libraries(std::string bytes) {
    std::vector<ScannedLibrary> libraries;
    unpack(std::move(bytes), libraries);
    return libraries;
}

}  // namespace bni

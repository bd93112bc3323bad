#include "store/remote/player_note.hpp"

#include <cerrno>

#include <blackjack/json.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/recorder.hpp>
#include <sys/file.h>

#include "store/record/members.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms owners_alone{0600};

// The names are ours: a house chooses a game's id, and could give two games one.
fs::path key_file(const PublicKey& player) { return state_folder("players") / (hex_text(player) + ".pem"); }
fs::path note_file(const PublicKey& player) { return state_folder("players") / (hex_text(player) + ".json"); }

void write_note(const PublicKey& player, const PlayerNote::Contents& contents) {
    const Json note = Json::object({{"url", contents.url},
                                    {"signed", contents.last_signed ? Json(json_text(*contents.last_signed)) : Json()},
                                    {"falsehood", unless_empty(contents.falsehood)}});
    OutputFile(note_file(player), {"a player's note", OutputKind::any_file, owners_alone}).write(note.text() + "\n");
}

/// The note is replaced by renaming, so the lock is on the key.
File lock_of(const PublicKey& player) {
    File lock = open_file(key_file(player), "re");
    if (flock(fileno(lock.get()), LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno != EWOULDBLOCK) fail_to_keep_state(key_file(player).parent_path());
    throw Error("this game is being played in another window: go on there, or end that first");
}

}  // namespace

void PlayerNote::create(const SigningKey& key, const std::string& url) {
    OutputFile(key_file(key.public_key()), {.name = "a key", .mode_when_new = owners_alone}).write(key.pem());
    write_note(key.public_key(), {url});
}

PlayerNote::Contents PlayerNote::parse(std::string_view text) {
    Members members(parse_object(text));
    const auto any_text = [&](const std::string& key) {
        return std::string(members.has(key) ? members.take_text(key) : "");
    };
    Contents contents{.url = std::string(members.take_text("url")), .falsehood = any_text("falsehood")};
    const std::string request = any_text("signed");
    members.require_nothing_left();
    if (!request.empty()) contents.last_signed = parse_move_request(request);
    return contents;
}

std::optional<PlayerNote::Contents> PlayerNote::read(const PublicKey& player) {
    const fs::path file = note_file(player);
    if (std::error_code failure; !fs::exists(file, failure) && !failure) return std::nullopt;
    LineReader lines(file);
    try {
        return parse(lines.next_as_written().value_or(""));
    } catch (const Error&) {
        throw lines.file_error("it no longer says which move was signed, so no other may be: start a new game");
    }
}

PlayerNote::PlayerNote(const PublicKey& player)
    : lock_(lock_of(player)), key_(HouseKey::read(key_file(player)).signer()) {
    auto found = read(player);
    if (!found || key_.public_key() != player)
        throw Error(fmt::format("{} is not this game's key and note", display_name(key_file(player))));
    contents_ = std::move(*found);
}

MoveRequest PlayerNote::sign(const Receipt& latest, const std::string& move) {
    const auto& last = contents_.last_signed;
    if (last && last->after == latest && last->move == move) return *last;
    if (!contents_.falsehood.empty()) throw Error("nothing more is signed in a game whose house has been false");
    if (last && last->after.seq >= latest.seq)
        throw Error(
            fmt::format("{} has been signed here already: resume the game to send that", move_in_words(last->move)));
    const MoveRequest request{latest, move, hex_text(key_.sign(text_for_player(latest, move)))};
    keep({contents_.url, request});
    return request;
}

void PlayerNote::move_to(const std::string& url) {
    if (url != contents_.url) keep({url, contents_.last_signed, contents_.falsehood});
}

void PlayerNote::stop_for_good(const std::string& falsehood) {
    keep({contents_.url, contents_.last_signed, falsehood});
}

void PlayerNote::keep(Contents contents) {
    write_note(key_.public_key(), contents);
    contents_ = std::move(contents);
}

}  // namespace blackjack

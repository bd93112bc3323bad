// Two seeds for one secret would let the house pick the worse. So a player's last signature is kept with the key, where
// no old copy of a database can bring back a time before it.
#pragma once

#include <blackjack/table_api.hpp>

#include "engine/dealing/crypto.hpp"
#include "store/system/files.hpp"

namespace blackjack {

/// One game's key and note in the user's state folder, locked against other programs for as long as this lives. Every
/// change is on the disk before it returns, and every failure is thrown as Error.
class PlayerNote {
public:
    struct Contents {
        std::string url{};
        std::optional<MoveRequest> last_signed{};
        std::string falsehood{};  ///< Once the house has been caught in one, nothing more is signed.
    };

    static void create(const SigningKey& key, const std::string& url);
    /// It takes no lock, and gives nothing if there is no note.
    static std::optional<Contents> read(const PublicKey& player);
    static Contents parse(std::string_view text);

    explicit PlayerNote(const PublicKey& player);

    const Contents& contents() const { return contents_; }
    /// Throws unless it is the move that was last signed, or comes after a later receipt.
    MoveRequest sign(const Receipt& latest, const std::string& move);
    void move_to(const std::string& url);
    void stop_for_good(const std::string& falsehood);

private:
    void keep(Contents contents);

    File lock_;
    SigningKey key_;
    Contents contents_;
};

}  // namespace blackjack

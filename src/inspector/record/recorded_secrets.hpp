#pragma once

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// All that is secret at any point of a run of entries. It replays them and asks the core as it goes. The core knows
/// only of the present, so this adds what was at a field's path before the field came, or in a message that failed.
class RecordedSecrets {
public:
    /// It runs none of the functions in `options` that act or answer later.
    explicit RecordedSecrets(const ClientOptions& options);
    /// Entries that follow those so far.
    void add(const std::vector<Entry>& entries);

    const detail::SecretTexts& texts() const { return texts_; }
    /// Of those that were added last, the entry of that index changes a secret text.
    bool is_secret_edit(std::size_t index) const { return secret_edits_.contains(index); }
    /// For a message that could not be read: it names an obscured field, or the path of one.
    bool may_be_in(std::string_view text) const;

private:
    void replay_all(const std::vector<Entry>& entries);
    void ask_client(const detail::ClientAccess& access);
    void add_sent_fields(const std::string& surface, const Value& components);
    void add_values(const Entry& entry);
    void add_values(const std::string& surface, const Pointer& path, const Value& value);
    void add_edits(const std::vector<Entry>& entries);
    bool is_secret_place(const std::string& surface, const Pointer& path) const;

    Client client_;
    detail::SecretTexts texts_;
    /// Surfaces and the ids of their obscured fields.
    std::set<std::pair<std::string, std::string>> fields_;
    /// For each surface: whole paths, and the ends of paths as the fields of templates are bound to them.
    std::map<std::string, std::set<std::string>> places_;
    std::map<std::string, std::vector<Pointer>> path_ends_;
    /// The last segments of all of those.
    std::set<std::string> names_;
    std::map<std::size_t, Pointer> edited_paths_;
    std::set<std::size_t> secret_edits_;
    /// The revision of the client when it was last asked.
    std::uint64_t asked_at_ = 0;
};

}  // namespace ima2ui::inspector

// Answers the grader's calls on a student's LL<int>. The Python class Session describes the
// protocol. Every use of the student's code is in a one-line function named use_..., whose body
// the grader replaces if it does not compile.
#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <unistd.h>

extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" void __sanitizer_print_stack_trace();

// Takes the place of a function body that does not compile.
[[noreturn]] void slidegrid_broken(int error);

#define main slidegrid_students_main
#include "slidegrid_submission.h"  // declares slidegrid_list
#undef main

namespace slidegrid_driver {

typedef slidegrid_list List;

struct NoIterator {};
template <class L> auto iterator_of(L* list, int) -> typename std::decay<decltype(list->begin())>::type;
template <class L> typename L::iterator iterator_of(L*, long);
template <class L> NoIterator iterator_of(L*, ...);
typedef decltype(iterator_of<List>(nullptr, 0)) Cursor;

// Objects go on the heap, where AddressSanitizer fills what a constructor leaves unset with a
// pattern that fails the same way every time.
List* use_new() { return new List; }
List* use_copy(List& list) { return new List(list); }
void use_assign(List& list, List& other) { list = other; }
void use_drop(List* list) { delete list; }
void use_head_insert(List& list, int item) { list.headInsert(item); }
void use_tail_insert(List& list, int item) { list.tailInsert(item); }
void use_head_remove(List& list) { list.headRemove(); }
void use_tail_remove(List& list) { list.tailRemove(); }
void use_remove_node(List& list, Cursor& it) { list.removeNode(it); }
void use_update(List& list, Cursor& it, int item) { list.update(it, item); }
bool use_is_empty(List& list) { return list.isEmpty(); }
Cursor* use_begin(List& list) { return new Cursor(list.begin()); }
Cursor* use_end(List& list) { return new Cursor(list.end()); }
Cursor* use_null() { return new Cursor; }
Cursor* use_copy_cursor(Cursor& it) { return new Cursor(it); }
void use_drop_cursor(Cursor* it) { delete it; }
int use_item(Cursor& it) { return *it; }
void use_advance(Cursor& it) { it++; }
void use_retreat(Cursor& it) { it--; }
bool use_eq(Cursor& one, Cursor& other) { return one == other; }
bool use_ne(Cursor& one, Cursor& other) { return one != other; }

// Nothing below allocates between calls, so that a change in allocated bytes is the student's.
const int kSlots = 1 << 22;
struct Slot {
    List* list;
    Cursor* cursor;
};
Slot* slots;
char request[1 << 20];
char reply[1 << 20];
int reply_length;
int replies;
std::jmp_buf broken_call;
int broken_error;

void add(const char* text) {
    reply_length += std::snprintf(reply + reply_length, 200, "%.199s", text);
}

void add(long number) { reply_length += std::snprintf(reply + reply_length, 30, "%ld", number); }

void begin_reply(const char* text) {
    reply_length = 0;
    add("\x1e[");
    add(text);
}

void send_reply() {
    add("]\n");
    for (int sent = 0; sent < reply_length;) {
        ssize_t count = write(replies, reply + sent, reply_length - sent);
        if (count <= 0) _exit(0);
        sent += count;
    }
}

void value(const char* json) {
    begin_reply("\"value\",");
    add(json);
}

void truth(bool is_true) { value(is_true ? "true" : "false"); }

void number(long result) {
    value("");
    add(result);
}

void error(const char* reason, const char* message) {
    begin_reply("\"error\",\"");
    add(reason);
    add("\",\"");
    for (int at = 0; at < 300 && message[at]; at++) {
        bool is_plain = message[at] >= ' ' && message[at] != '"' && message[at] != '\\';
        reply[reply_length++] = is_plain ? message[at] : ' ';
    }
    add("\",\"\",0");
}

void keep(Slot& slot, List* list, Cursor* cursor) {
    slot.list = list;
    slot.cursor = cursor;
    begin_reply(list ? "\"object\",\"LL\",false" : "\"object\",\"iterator\",false");
}

bool is(const char* text, const char* other) { return std::strcmp(text, other) == 0; }

// "plain" looks for a null pointer in the iterator, and so leans on none of its operators.
bool is_null(Cursor& it, const char* test) {
    if (is(test, "count")) return false;
    if (is(test, "plain")) {
        const char zeros[sizeof(void*)] = {};
        const char* bytes = reinterpret_cast<const char*>(&it);
        for (std::size_t at = 0; at + sizeof zeros <= sizeof it; at += sizeof zeros) {
            if (std::memcmp(bytes + at, zeros, sizeof zeros) == 0) return true;
        }
        return false;
    }
    Cursor* null = use_null();
    bool result = is(test, "eq") ? use_eq(it, *null) : !use_ne(it, *null);
    use_drop_cursor(null);
    return result;
}

void walk(List& list, const char* way, int count, const char* test) {
    Cursor* it = is(way, "backward") ? use_end(list) : use_begin(list);
    for (int step = 1; is(way, "back_again") && step < count; step++) use_advance(*it);
    value("[[");
    for (int seen = 0; seen < count && !is_null(*it, test); seen++) {
        add(seen ? "," : "");
        add(use_item(*it));
        if (is(test, "count") && seen + 1 == count) break;
        is(way, "forward") ? use_advance(*it) : use_retreat(*it);
    }
    add(is(test, "count") || is_null(*it, test) ? "],false]" : "],true]");
    use_drop_cursor(it);
}

Slot& slot_named(const char* word) { return slots[std::atol(word + (*word == '@')) % kSlots]; }

bool call_list(Slot& result, List& list, const char* name, char** args) {
    Slot& first = slot_named(args[0][0] == '@' ? args[0] : "0");
    if (is(name, "head_insert")) use_head_insert(list, std::atoi(args[0]));
    else if (is(name, "tail_insert")) use_tail_insert(list, std::atoi(args[0]));
    else if (is(name, "head_remove")) use_head_remove(list);
    else if (is(name, "tail_remove")) use_tail_remove(list);
    else if (is(name, "remove_node") && first.cursor) use_remove_node(list, *first.cursor);
    else if (is(name, "update") && first.cursor) use_update(list, *first.cursor, std::atoi(args[1]));
    else if (is(name, "assign") && first.list) use_assign(list, *first.list);
    else if (is(name, "is_empty")) truth(use_is_empty(list));
    else if (is(name, "begin")) keep(result, nullptr, use_begin(list));
    else if (is(name, "end")) keep(result, nullptr, use_end(list));
    else if (is(name, "copy")) keep(result, use_copy(list), nullptr);
    else if (is(name, "#walk")) walk(list, args[0] + 1, std::atoi(args[1]), args[2] + 1);
    else if (is(name, "#drop")) use_drop(&list);
    else return false;
    return true;
}

bool call_cursor(Slot& result, Cursor& it, const char* name, char** args) {
    Cursor* other = slot_named(args[0][0] == '@' ? args[0] : "0").cursor;
    if (is(name, "item")) number(use_item(it));
    else if (is(name, "advance")) use_advance(it);
    else if (is(name, "retreat")) use_retreat(it);
    else if (is(name, "copy")) keep(result, nullptr, use_copy_cursor(it));
    else if (is(name, "#null")) keep(result, nullptr, use_null());
    else if (is(name, "#is_null")) truth(is_null(it, "plain"));
    else if (is(name, "#eq") && other) truth(use_eq(it, *other));
    else if (is(name, "#ne") && other) truth(use_ne(it, *other));
    else if (is(name, "#drop")) use_drop_cursor(&it);
    else return false;
    return true;
}

bool call(Slot& result, Slot& target, const char* name, char** args) {
    value("null");
    if (is(name, "#new")) keep(result, use_new(), nullptr);
    else if (is(name, "#live")) number(__sanitizer_get_current_allocated_bytes());
    else if (target.list) return call_list(result, *target.list, name, args);
    else if (target.cursor) return call_cursor(result, *target.cursor, name, args);
    else return is(name, "#load");
    return true;
}

bool answer(char* text) {
    static char nothing[2];
    char* words[6];
    for (char*& word : words) word = text ? strsep(&text, " ") : nothing;
    if (setjmp(broken_call)) {
        char code[30];
        std::snprintf(code, sizeof code, "%d", broken_error);
        error("missing", code);
        return false;
    }
    try {
        if (call(slot_named(words[0]), slot_named(words[1]), words[2], words + 3)) return true;
        error("missing", words[2]);
    } catch (const std::exception& thrown) {
        error("an exception", thrown.what());
    } catch (...) {
        error("an exception", "");
    }
    return false;
}

void show_line(int) {
    __sanitizer_print_stack_trace();
    _exit(1);
}

int serve() {
    static char input_buffer[1 << 16];
    std::FILE* requests = fdopen(dup(0), "r");
    std::setvbuf(requests, input_buffer, _IOFBF, sizeof input_buffer);
    replies = dup(1);
    dup2(2, 1);
    if (!std::freopen("/dev/null", "r", stdin)) return 1;
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::signal(SIGTERM, show_line);
    slots = static_cast<Slot*>(std::calloc(kSlots, sizeof(Slot)));
    begin_reply("\"ready\"");
    send_reply();
    while (std::fgets(request, sizeof request, requests)) {
        request[std::strcspn(request, "\n")] = 0;
        bool is_well = true;
        for (char* rest = request; rest && is_well; send_reply()) is_well = answer(strsep(&rest, ";"));
    }
    _exit(0);
}

}  // namespace slidegrid_driver

void slidegrid_broken(int error) {
    slidegrid_driver::broken_error = error;
    std::longjmp(slidegrid_driver::broken_call, 1);
}

int main() { return slidegrid_driver::serve(); }

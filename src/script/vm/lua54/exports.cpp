// The part of Lua 5.4's API that Tenure uses, under names of its own and with the signatures that LuaJIT has for it.

#include "lauxlib.h"
#include "lua.h"
#include "lualib.h"

// LuaJIT's pseudo-indices are -10000 for the registry, and from -10003 down for upvalues.
static int at(int index) {
    return index > -10000 ? index : index == -10000 ? LUA_REGISTRYINDEX : lua_upvalueindex(-10002 - index);
}

static int all_results(lua_State *L, int, lua_KContext) { return lua_gettop(L); }

extern "C" {
lua_State *tenure_lua_newstate(lua_Alloc allocate, void *data) { return lua_newstate(allocate, data); }
void tenure_lua_close(lua_State *L) { lua_close(L); }
void tenure_luaL_openlibs(lua_State *L) { luaL_openlibs(L); }
lua_Alloc tenure_lua_getallocf(lua_State *L, void **data) { return lua_getallocf(L, data); }
void tenure_lua_setallocf(lua_State *L, lua_Alloc allocate, void *data) { lua_setallocf(L, allocate, data); }
int tenure_lua_gc(lua_State *L, int what, int data) { return lua_gc(L, what, data); }
int tenure_lua_status(lua_State *L) { return lua_status(L); }

int tenure_lua_gettop(lua_State *L) { return lua_gettop(L); }
void tenure_lua_settop(lua_State *L, int index) { lua_settop(L, index); }
void tenure_lua_remove(lua_State *L, int index) { lua_remove(L, index); }
void tenure_lua_replace(lua_State *L, int index) { lua_replace(L, index); }
void tenure_make_room(lua_State *L, int slots) { luaL_checkstack(L, slots, nullptr); }

int tenure_lua_type(lua_State *L, int index) { return lua_type(L, at(index)); }
int tenure_lua_isnumber(lua_State *L, int index) { return lua_isnumber(L, index); }
int tenure_lua_iscfunction(lua_State *L, int index) { return lua_iscfunction(L, index); }
int tenure_lua_rawequal(lua_State *L, int a, int b) { return lua_rawequal(L, at(a), at(b)); }
double tenure_lua_tonumber(lua_State *L, int index) { return lua_tonumber(L, index); }
const char *tenure_lua_tolstring(lua_State *L, int index, size_t *length) { return lua_tolstring(L, at(index), length); }
void *tenure_lua_touserdata(lua_State *L, int index) { return lua_touserdata(L, index); }
lua_State *tenure_lua_tothread(lua_State *L, int index) { return lua_tothread(L, index); }
size_t tenure_lua_objlen(lua_State *L, int index) { return lua_rawlen(L, index); }

void tenure_lua_pushnil(lua_State *L) { lua_pushnil(L); }
void tenure_lua_pushboolean(lua_State *L, int value) { lua_pushboolean(L, value); }
void tenure_lua_pushnumber(lua_State *L, double value) { lua_pushnumber(L, value); }
void tenure_lua_pushlstring_(lua_State *L, const char *text, size_t length) { lua_pushlstring(L, text, length); }
void tenure_lua_pushlightuserdata(lua_State *L, void *bits) { lua_pushlightuserdata(L, bits); }
void tenure_lua_pushcclosure(lua_State *L, lua_CFunction body, int upvalues) { lua_pushcclosure(L, body, upvalues); }
void tenure_lua_pushvalue(lua_State *L, int index) { lua_pushvalue(L, at(index)); }
int tenure_lua_pushthread(lua_State *L) { return lua_pushthread(L); }
void tenure_push_globals(lua_State *L) { lua_pushglobaltable(L); }
void tenure_lua_createtable(lua_State *L, int items, int fields) { lua_createtable(L, items, fields); }
lua_State *tenure_lua_newthread(lua_State *L) { return lua_newthread(L); }

// A userdata's one user value stands for its environment.
void *tenure_lua_newuserdata(lua_State *L, size_t size) { return lua_newuserdatauv(L, size, 1); }
void tenure_lua_getfenv(lua_State *L, int index) { lua_getiuservalue(L, index, 1); }
int tenure_lua_setfenv(lua_State *L, int index) { return lua_setiuservalue(L, index, 1); }

void tenure_lua_gettable_(lua_State *L, int index) { lua_gettable(L, at(index)); }
void tenure_lua_getfield_(lua_State *L, int index, const char *key) { lua_getfield(L, index, key); }
void tenure_lua_rawget_(lua_State *L, int index) { lua_rawget(L, index); }
void tenure_lua_rawgeti_(lua_State *L, int index, int key) { lua_rawgeti(L, at(index), key); }
void tenure_lua_rawset(lua_State *L, int index) { lua_rawset(L, index); }
void tenure_lua_rawseti_(lua_State *L, int index, int key) { lua_rawseti(L, at(index), key); }
int tenure_lua_next(lua_State *L, int index) { return lua_next(L, index); }
int tenure_lua_getmetatable(lua_State *L, int index) { return lua_getmetatable(L, index); }
int tenure_lua_setmetatable(lua_State *L, int index) { return lua_setmetatable(L, index); }

void tenure_lua_call(lua_State *L, int arguments, int results) { lua_call(L, arguments, results); }
int tenure_lua_pcall(lua_State *L, int arguments, int results, int handler) {
    return lua_pcall(L, arguments, results, handler);
}
int tenure_lua_error(lua_State *L) { return lua_error(L); }
int tenure_luaL_callmeta(lua_State *L, int index, const char *event) { return luaL_callmeta(L, index, event); }
int tenure_luaL_loadbuffer(lua_State *L, const char *source, size_t length, const char *name) {
    return luaL_loadbuffer(L, source, length, name);
}

// A C function that calls its upvalue, which may yield.
int tenure_call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, all_results);
    return lua_gettop(L);
}

int tenure_lua_getstack(lua_State *L, int level, lua_Debug *record) { return lua_getstack(L, level, record); }
int tenure_lua_getinfo(lua_State *L, const char *what, lua_Debug *record) { return lua_getinfo(L, what, record); }
const char *tenure_lua_getlocal(lua_State *L, const lua_Debug *record, int n) { return lua_getlocal(L, record, n); }
const char *tenure_lua_getupvalue(lua_State *L, int function, int n) { return lua_getupvalue(L, function, n); }
void *tenure_lua_upvalueid(lua_State *L, int function, int n) { return lua_upvalueid(L, function, n); }
void tenure_set_hook(lua_State *L, lua_Hook hook, int mask, int count) { lua_sethook(L, hook, mask, count); }
}

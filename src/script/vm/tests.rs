//! What safe code could do to break the VM, done on purpose.

use std::any::Any;
use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::entry::Function;
use super::host::{Event, Host};
use super::library::{Functions, Library, LuaTable};
use super::light::Light;
use super::reader::Reader;
use super::state::Vm;
use super::watchdog::Watch;
use super::writer::{Push, Writer};
use crate::capture::LuaRef;

#[derive(Default)]
struct Bare(Arc<Watch>);

impl Host for Bare {
    type Fault = ();

    fn watch(&self) -> &Arc<Watch> {
        &self.0
    }

    fn wants_substitute(&mut self, (): &()) -> Option<(c_int, &'static str)> {
        None
    }

    fn on_fault(&mut self, (): (), _: Reader) -> String {
        String::new()
    }

    fn on_interrupt(&mut self, _: Reader) -> Option<&'static str> {
        None
    }

    fn follows_calls(&self) -> bool {
        false
    }

    fn follows_lines(&self) -> bool {
        false
    }

    fn on_event(&mut self, _: Event, _: Reader) -> Option<&'static CStr> {
        None
    }

    fn on_uncaught(&mut self, _: Reader) {}
    fn on_panic(&mut self, _: Box<dyn Any + Send>) {}
    fn on_memory_crossed(&mut self, _: Reader) {}
    fn on_memory_collected(&mut self, _: u64) {}
}

struct Pushes(fn(&Writer));

impl Push for Pushes {
    fn push(self, out: &Writer) {
        self.0(out);
    }
}

/// The script runs as the VM starts, with the functions in the table that it is given.
fn start(is_54: bool, functions: Functions<Bare>, scripts: &[&'static str]) -> Result<Vm<Bare>, String> {
    let (native, unreal) = (LuaTable { functions, ..LuaTable::default() }, (LuaTable::default(), Vec::new()));
    let prelude = scripts.iter().map(|script| ("test.lua", *script)).collect();
    Vm::new(
        Bare::default(),
        &Library { is_54, engine: Vec::new(), unreal, light_metamethods: Vec::new(), native, prelude },
    )
}

fn on_each_lua(test: impl Fn(bool)) {
    test(false);
    test(true);
}

#[test]
fn a_binding_gives_what_it_pushed_however_it_went_about_it() {
    on_each_lua(|is_54| {
        let unbalanced = |out: &Writer| {
            out.keep(LuaRef(1), || ());
            out.keep(LuaRef(2), || {
                out.number(1.0);
                out.number(2.0);
            });
            out.table(vec![(); 3], |()| (), vec![()], |()| out.bytes(b"key"));
            out.copy(-1000);
            out.owned_by(1);
            out.engine_field("Missing");
            out.reference(LuaRef(2));
        };
        let functions = vec![("f", Function::new(move |_, _| Ok(Pushes(unbalanced))))];
        let script = &["local function check(t, a, b, c, kept, ...)
          assert(next(t) == nil and a == nil and b == nil and c == nil and kept == 1 and select('#', ...) == 0)
        end
        check((...).f('argument'))"];
        assert_eq!(start(is_54, functions, script).err(), None);
    });
}

#[test]
fn a_thread_has_one_vm_at_a_time() {
    on_each_lua(|is_54| {
        let first = start(is_54, Vec::new(), &[]);
        assert!(first.is_ok() && start(is_54, Vec::new(), &[]).is_err());
        drop(first);
        assert!(start(is_54, Vec::new(), &[]).is_ok());
    });
}

#[test]
fn no_light_userdata_has_a_tag_that_the_vm_does_not_know() {
    on_each_lua(|is_54| {
        let forge = |out: &Writer| out.light(Light::new(u64::MAX, u64::MAX));
        let functions = vec![("f", Function::new(move |_, _| Ok(Pushes(forge))))];
        let script = &["assert(string.format('%p', (...).f()):lower():find('^0?x?0?f00007fffffffff$'))"];
        assert_eq!(start(is_54, functions, script).err(), None);
    });
}

#[test]
fn a_panic_while_reading_leaves_the_stack_as_it_was() {
    on_each_lua(|is_54| {
        fn nest(lua: Reader, depth: u32) {
            lua.with(lua.globals(), |_| {
                if depth > 0 {
                    nest(lua, depth - 1)
                }
            });
        }
        let prelude = &["local _, _, entry_points = ...
        local function depth(n) return n > 0 and depth(n - 1) + 1 or 0 end
        function entry_points.recurse() assert(depth(3000) == 3000) end"];
        let mut vm = start(is_54, Vec::new(), prelude).unwrap();
        vm.read(|lua, _| {
            assert!(catch_unwind(AssertUnwindSafe(|| lua.with(lua.globals(), |_| panic!("while reading")))).is_err());
            assert!(catch_unwind(AssertUnwindSafe(|| nest(lua, 1000))).is_err(), "the spare slots run out");
            assert_eq!(lua.count(), 0);
        });
        // A stack with no bound would not grow, and this would write past its end.
        assert_eq!(vm.call(c"recurse", u64::MAX), None);
    });
}

#[test]
fn a_position_with_no_argument_reads_as_nil() {
    on_each_lua(|is_54| {
        start(is_54, Vec::new(), &[]).unwrap().read(|lua, _| {
            for position in [i32::MIN, -10_002, -500, 0, 1, i32::MAX] {
                assert!(!lua.is_true(position) && lua.number(position).is_none() && lua.thread(position).is_none());
                assert!(lua.definition(position).is_none() && !lua.is_family(position, 200));
            }
            assert!(lua.binding_name().is_empty() && !lua.family_has_key(200));
        });
    });
}

#[test]
fn the_sizes_of_objects_add_up_to_what_the_collector_counts() {
    on_each_lua(|is_54| {
        let prelude = &["local _, _, entry_points = ...
        collectgarbage('stop')
        local a, b = 1, 2
        TEXT = ('k'):rep(100)
        local function make() return { 1, 2, 3, x = 1, y = 2 }, function() return a + b end, TEXT end
        function entry_points.make() Made[1], Made[2], Made[3] = make() end
        Made = { make() }
        a = 2"];
        let mut vm = start(is_54, Vec::new(), prelude).unwrap();
        vm.call(c"make", u64::MAX);
        let before = vm.read(|lua, _| lua.heap_bytes());
        vm.call(c"make", u64::MAX);
        let mut sizes = Vec::new();
        vm.read(|lua, _| {
            lua.entries(lua.field(lua.globals(), "Made").unwrap(), |_, value| {
                sizes.push(value.bytes());
                true
            });
        });
        // The string was there already.
        assert_eq!(
            (sizes[0] + sizes[1], sizes[2]),
            (vm.read(|lua, _| lua.heap_bytes()) - before, if is_54 { 125 } else { 128 })
        );
    });
}

#[test]
fn a_table_is_read_in_place_as_next_goes_through_it() {
    on_each_lua(|is_54| {
        let prelude =
            &["Mixed = { 'a', nil, false, {}, [0] = 1, [-1.5] = print, [true] = 2, [false] = 3, [{}] = 4, gone = 5 }
        for i = 1, 40 do Mixed['k' .. i] = i end
        Mixed.gone, Mixed.k7, Listed = nil, nil, {}
        for key, value in next, Mixed do Listed[#Listed + 1] = key; Listed[#Listed + 1] = value end"];
        start(is_54, Vec::new(), prelude).unwrap().read(|lua, _| {
            let [mixed, listed] = ["Mixed", "Listed"].map(|name| {
                let mut entries = Vec::new();
                lua.entries(lua.field(lua.globals(), name).unwrap(), |key, value| {
                    entries.push([key.id(), value.id()]);
                    true
                });
                entries
            });
            assert_eq!(mixed.len(), 47);
            assert_eq!(mixed.concat(), Vec::from_iter(listed.iter().map(|[_, value]| *value)));
        });
    });
}

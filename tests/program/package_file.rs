//! Writes the header of an Unreal package, for tests and benchmarks that need files by the thousand.

/// The file's layout, and its object versions of Unreal 4 and 5.
pub type Version = (i32, i32, i32);

pub struct Package<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub hard: &'a [String],
    pub editor_only: &'a [String],
    pub soft: &'a [String],
    /// The package of the class that it derives from, which must be among the hard ones.
    pub parent: Option<&'a str>,
    /// For an external actor: its path in its map, and its label.
    pub actor: Option<(&'a str, &'a str)>,
    pub version: Version,
    pub flags: u32,
    pub thumbnail_bytes: usize,
    /// Real headers have a hundred names or more.
    pub other_names: usize,
}

impl Default for Package<'_> {
    fn default() -> Self {
        Self {
            name: "",
            class: "Blueprint",
            hard: &[],
            editor_only: &[],
            soft: &[],
            parent: None,
            actor: None,
            version: (-7, 522, 0),
            flags: 0,
            thumbnail_bytes: 0,
            other_names: 0,
        }
    }
}

const SUMMARY_BYTES: usize = 300;

fn ints(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as i32).to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&ints(&[text.len() + 1]), text.as_bytes(), &[0]].concat()
}

fn only_if(is_there: bool, bytes: Vec<u8>) -> Vec<u8> {
    if is_there { bytes } else { Vec::new() }
}

fn gap(is_there: bool, count: usize) -> Vec<u8> {
    only_if(is_there, vec![0; count])
}

fn bits(flags: &[bool]) -> Vec<u8> {
    let word = |some: &[bool]| some.iter().rev().fold(0, |word, flag| word << 1 | usize::from(*flag));
    ints(&[vec![flags.len()], flags.chunks(32).map(word).collect()].concat())
}

impl Package<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let (_, ue4, ue5) = self.version;
        let mut names: Vec<String> = (0..self.other_names).map(|number| format!("SomePropertyName{number}")).collect();
        // As the engine does, it keeps a number at the end of a name apart.
        let mut name = |text: &str| {
            let numbered =
                text.rsplit_once('_').and_then(|(stem, number)| Some((stem, number.parse::<usize>().ok()? + 1)));
            let (stem, number) = numbered.unwrap_or((text, 0));
            names.push(stem.to_owned());
            ints(&[names.len() - 1, number])
        };

        // Each as its class, its outer, its name, and whether the game uses it.
        let parent = self.hard.iter().position(|path| Some(path.as_str()) == self.parent).map_or(2, |at| at + 3);
        let mut imports = vec![("Class", !2, self.class, true), ("Class", !parent, "Parent_C", true)];
        imports.push(("Package", 0, "/Script/Engine", true));
        for (paths, is_used) in [(self.hard, true), (self.editor_only, false)] {
            imports.extend(paths.iter().map(|path| ("Package", 0, path.as_str(), is_used)));
        }
        let mut import_table = Vec::new();
        for (class, outer, object, _) in &imports {
            import_table.extend([name("/Script/CoreUObject"), name(class), ints(&[*outer]), name(object)].concat());
            import_table.extend([only_if(ue4 >= 520, name("None")), gap(ue5 >= 1003, 4)].concat());
        }
        let mut export =
            |object: &str| [ints(&[!0, !1]), gap(ue4 >= 508, 4), ints(&[0]), name(object), vec![0; 80]].concat();
        let exports = [export(self.name), export(&format!("{}_C", self.name))].concat();
        let soft = self.soft.iter().flat_map(|path| if ue4 >= 514 { name(path) } else { string(path) }).collect();
        let name_table = names.iter().flat_map(|name| [string(name), gap(ue4 >= 504, 4)].concat()).collect();

        let mut sections = vec![name_table, import_table, exports, soft, vec![0; self.thumbnail_bytes]];
        let end = |sections: &[Vec<u8>]| SUMMARY_BYTES + sections.iter().map(Vec::len).sum::<usize>();
        sections.push([ints(&[1]), string(self.class), string(self.name), ints(&[end(&sections[..4])])].concat());
        sections.push(self.registry(end(&sections), &Vec::from_iter(imports.iter().map(|import| import.3))));
        let starts = Vec::from_iter((0..=sections.len()).map(|section| end(&sections[..section])));
        [self.summary(names.len(), imports.len(), &starts), sections.concat()].concat()
    }

    fn registry(&self, at: usize, are_used: &[bool]) -> Vec<u8> {
        let (path, label) = self.actor.unwrap_or((self.name, ""));
        let class = format!("/Script/Engine.{}", self.class);
        let objects =
            [ints(&[1]), string(path), string(&class), ints(&[1]), string("ActorLabel"), string(label)].concat();
        let has_flags = self.version.1 >= 521;
        let flags = [bits(are_used), bits(&vec![true; self.soft.len()])].concat();
        [only_if(has_flags, ints(&[at + 8 + objects.len(), 0])), objects, only_if(has_flags, flags)].concat()
    }

    /// `at` has the start of each section, and then their end.
    fn summary(&self, names: usize, imports: usize, at: &[usize]) -> Vec<u8> {
        let (layout, ue4, ue5) = self.version;
        let engine_version = [vec![0; 10], string("Release")].concat();
        let mut summary = [
            ints(&[0x9E2A_83C1, layout as usize]),
            only_if(layout != -4, ints(&[864])),
            ints(&[ue4 as usize]),
            only_if(layout <= -8, ints(&[ue5 as usize])),
            ints(&[0]),
            only_if(ue5 >= 1016, [vec![7; 20], ints(&[at[7]])].concat()),
            [ints(&[1]), vec![7; 20], only_if(layout >= -5, string("Custom"))].concat(),
            only_if(ue5 < 1016, ints(&[at[7]])),
            string("None"),
            ints(&[self.flags as usize, names, at[0]]),
            gap(ue5 >= 1008, 8),
            only_if(ue4 >= 516, string("")),
            gap(ue4 >= 459, 8),
            ints(&[2, at[2], imports, at[1]]),
            [gap(ue5 >= 1015, 16), gap(ue5 >= 1014, 4)].concat(),
            ints(&[at[3], self.soft.len(), at[3]]),
            gap(ue4 >= 510, 4),
            ints(&[at[5]]),
            [gap(ue5 >= 1018, 8), gap(ue5 < 1016, 16), gap(ue4 >= 518, 16), gap((518..520).contains(&ue4), 16)]
                .concat(),
            ints(&[1, 2, names]),
            engine_version.repeat(if ue4 >= 444 { 2 } else { 1 }),
            vec![0; if layout > -7 { 20 } else { 16 }],
            ints(&[at[6]]),
        ]
        .concat();
        assert!(summary.len() <= SUMMARY_BYTES);
        summary.resize(SUMMARY_BYTES, 0);
        summary
    }
}

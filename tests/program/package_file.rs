//! Writes the header of an Unreal package, for tests and benchmarks that need files by the thousand.

pub struct Package<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub hard: &'a [String],
    pub soft: &'a [String],
    /// Object version 513 keeps soft references as strings, and later ones as names.
    pub version: i32,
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
            soft: &[],
            version: 522,
            flags: 0,
            thumbnail_bytes: 0,
            other_names: 0,
        }
    }
}

fn ints(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as i32).to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&ints(&[text.len() + 1]), text.as_bytes(), &[0]].concat()
}

impl Package<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let mut names: Vec<String> = (0..self.other_names).map(|number| format!("SomePropertyName{number}")).collect();
        // As the engine does, it keeps a number at the end of a name apart.
        let mut name = |text: &str| {
            let numbered =
                text.rsplit_once('_').and_then(|(stem, number)| Some((stem, number.parse::<usize>().ok()? + 1)));
            let (stem, number) = numbered.unwrap_or((text, 0));
            names.push(stem.to_owned());
            ints(&[names.len() - 1, number])
        };
        let packages =
            self.hard.iter().map(String::as_str).chain(["/Script/Engine"]).map(|package| ("Package", package));
        let padding = vec![0; if self.version >= 520 { 8 } else { 0 }];
        let import = |(class, object)| {
            [name("/Script/CoreUObject"), name(class), ints(&[0]), name(object), padding.clone()].concat()
        };
        let imports: Vec<u8> = [("Class", self.class)].into_iter().chain(packages).flat_map(import).collect();
        let exports = [ints(&[usize::MAX, 0, 0, 0]), name(self.name), vec![0; 80]].concat();
        let soft: Vec<u8> =
            self.soft.iter().flat_map(|path| if self.version >= 514 { name(path) } else { string(path) }).collect();
        let name_table: Vec<u8> = names.iter().flat_map(|name| [string(name), vec![0; 4]].concat()).collect();

        const SUMMARY_BYTES: usize = 128;
        let sections = [name_table, imports, exports, soft, vec![0; self.thumbnail_bytes]];
        let at = |section: usize| SUMMARY_BYTES + sections[..section].iter().map(Vec::len).sum::<usize>();
        let mut summary = [
            ints(&[0x9E2A_83C1, -7i32 as usize, 864, self.version as usize, 0, 0, at(5)]),
            string("None"),
            ints(&[self.flags as usize, names.len(), at(0)]),
            if self.version >= 516 { string("") } else { Vec::new() },
            ints(&[0, 0, 1, at(2), self.hard.len() + 2, at(1), at(3), self.soft.len(), at(3), 0, at(5)]),
        ]
        .concat();
        summary.resize(SUMMARY_BYTES, 0);
        [summary, sections.concat(), ints(&[1]), string(self.class), string(self.name), ints(&[at(4)])].concat()
    }
}

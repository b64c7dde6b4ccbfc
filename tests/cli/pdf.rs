//! Reading a book back out of its PDF.

use lopdf::content::Content;
use lopdf::{Document, Object, ObjectId};

use crate::support::Scratch;

pub const MM: f32 = 72.0 / 25.4;

/// What a reader sees on a page.
#[derive(Default)]
pub struct Page {
    pub size: (f32, f32),
    pub grids: Vec<Drawn>,
    /// Each text outside the grids.
    pub words: Vec<String>,
    /// Of each text, and of each line.
    pub sizes: Vec<f32>,
    pub weights: Vec<f32>,
}

/// A grid as its lines and the symbols between them show it.
pub struct Drawn {
    pub left: f32,
    top: f32,
    pub step: f32,
    pub side: usize,
    /// The rows and columns between heavier lines.
    pub boxes: (usize, usize),
    pub cells: Vec<String>,
    /// The smaller texts in it, each after the index of its cell.
    pub clues: Vec<(usize, String)>,
}

/// A stroked path: its weight, and where each of its lines starts.
type Rules = (f32, Vec<(f32, f32)>);

impl Drawn {
    fn new((thin, lines): &Rules, (heavy, borders): &Rules) -> Self {
        assert!(*heavy > 2.0 * thin && *thin >= 0.75);
        let ((left, top), side) = (lines[0], lines.len() / 2 - 1);
        let step = (lines[lines.len() - 1].0 - left) / side as f32;
        let bands = borders.iter().filter(|start| start.1 < top).count();
        let stacks = borders.iter().filter(|start| start.0 > left).count();
        Self {
            left,
            top,
            step,
            side,
            boxes: (side / bands, side / stacks),
            cells: vec![".".into(); side * side],
            clues: Vec::new(),
        }
    }

    fn cell_at(&self, (x, y): (f32, f32)) -> Option<usize> {
        let index =
            |offset: f32| Some((offset / self.step) as usize).filter(|&at| offset > 0.0 && at < self.side);
        Some(index(self.top - y)? * self.side + index(x - self.left)?)
    }
}

fn read_page(document: &Document, id: ObjectId) -> Page {
    let fonts = document.get_page_fonts(id).unwrap();
    let number = |operands: &[Object], at: usize| operands[at].as_float().unwrap();
    let sheet = document.get_dictionary(id).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
    let mut page = Page { size: (number(sheet, 2), number(sheet, 3)), ..Page::default() };
    let encodings: Vec<_> =
        fonts.iter().map(|(name, font)| (name, font.get_font_encoding(document).unwrap())).collect();
    let (mut rules, mut encoding, mut place) = (Vec::<Rules>::new(), None, (0.0, 0.0));
    let (mut weight, mut starts, mut has_square_ends, mut size) = (0.0, Vec::new(), false, 0.0);
    for operation in Content::decode(&document.get_page_content(id)).unwrap().operations {
        let operands = &operation.operands;
        match operation.operator.as_str() {
            "w" => {
                (weight, starts) = (number(operands, 0), Vec::new());
                page.weights.push(weight);
            }
            "J" => has_square_ends = number(operands, 0) == 2.0,
            "m" => starts.push((number(operands, 0), number(operands, 1))),
            "S" if has_square_ends => rules.push((weight, starts.clone())),
            "BT" => page.grids = rules.chunks_exact(2).map(|pair| Drawn::new(&pair[0], &pair[1])).collect(),
            "Tf" => {
                encoding = encodings.iter().find(|(name, _)| *name == operands[0].as_name().unwrap());
                size = number(operands, 1);
                page.sizes.push(size);
            }
            "Tm" => place = (number(operands, 4), number(operands, 5)),
            "TJ" => {
                let codes = operands[0].as_array().unwrap().iter().filter_map(|item| item.as_str().ok());
                let text =
                    codes.map(|codes| Document::decode_text(&encoding.unwrap().1, codes).unwrap()).collect();
                match page.grids.iter_mut().find_map(|grid| Some((grid.cell_at(place)?, grid))) {
                    Some((cell, grid)) if size < grid.step / 2.0 => grid.clues.push((cell, text)),
                    Some((cell, grid)) => assert_eq!(std::mem::replace(&mut grid.cells[cell], text), "."),
                    None => page.words.push(text),
                }
            }
            _ => {}
        }
    }
    page
}

pub fn read_book(scratch: &Scratch) -> Vec<Page> {
    let document = Document::load(scratch.path("book.pdf")).unwrap();
    document.page_iter().map(|id| read_page(&document, id)).collect()
}

/// Every grid of the book, in the one-line form.
pub fn grids(pages: &[Page]) -> Vec<String> {
    pages.iter().flat_map(|page| &page.grids).map(|grid| grid.cells.concat()).collect()
}

//! Files that are turned, damaged, huge or of another type.

use rand::RngExt;
use safari_rush_testkit::seeded;
use safari_rush_vision::{DecodeError, Hints, decode};

use crate::boards::is_same;
use crate::canvas::Canvas;
use crate::styles::screenshot;
use crate::{MEMORY, guess};

fn webp(canvas: &Canvas) -> Vec<u8> {
    let (mut file, [width, height]) = (Vec::new(), [canvas.width, canvas.height].map(|side| side as u32));
    image_webp::WebPEncoder::new(&mut file)
        .encode(&canvas.rgb(), width, height, image_webp::ColorType::Rgb8)
        .unwrap();
    file
}

fn every_type(canvas: &Canvas) -> [Vec<u8>; 4] {
    [canvas.png(), canvas.jpeg(90, |_| {}), canvas.jpeg(90, |jpeg| jpeg.set_progressive(true)), webp(canvas)]
}

#[test]
fn every_type_of_file_gives_the_board() {
    let scene = screenshot(0, true);
    for file in every_type(&scene.canvas) {
        assert!(is_same(&guess(&file, &Hints::default()).board.unwrap(), &scene.board));
    }
}

#[test]
fn a_picture_is_turned_as_its_exif_data_say() {
    let scene = screenshot(0, true);
    let (width, height) = (scene.canvas.width, scene.canvas.height);
    let (right, bottom) = (width as f32 - 1.0, height as f32 - 1.0);
    let stored = [
        (3, Canvas::new(width, height, |x, y| scene.canvas.sample(right - x, bottom - y))),
        (6, Canvas::new(height, width, |x, y| scene.canvas.sample(right - y, x))),
        (8, Canvas::new(height, width, |x, y| scene.canvas.sample(y, bottom - x))),
    ];
    for (orientation, canvas) in stored {
        let exif = [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]]
            .concat();
        let file = canvas.jpeg(90, |jpeg| jpeg.add_app_segment(1, exif).unwrap());
        assert!(is_same(&guess(&file, &Hints::default()).board.unwrap(), &scene.board), "{orientation}");
    }
}

#[test]
fn a_cut_file_is_refused_and_a_garbled_one_never_panics() {
    let (canvas, mut rng) = (Canvas::new(64, 48, |x, y| [x * 4.0, y * 5.0, x * y % 255.0]), seeded(1));
    for file in every_type(&canvas) {
        for length in [20, file.len() / 2, file.len() * 9 / 10] {
            let refusal = decode(&file[..length], MEMORY).unwrap_err();
            assert!(matches!(refusal, DecodeError::Damaged(_)), "{refusal} at {length}");
        }
        for _ in 0..200 {
            let mut garbled = file.clone();
            garbled[rng.random_range(0..file.len().min(700))] = rng.random();
            let _ = decode(&garbled, 30_000_000);
        }
    }
}

#[test]
fn a_picture_that_would_not_fit_is_refused_from_its_header() {
    let mut file = Canvas::new(8, 8, |_, _| [0.0; 3]).jpeg(90, |jpeg| jpeg.set_progressive(true));
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc2]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_eq!(decode(&file, MEMORY).unwrap_err(), DecodeError::TooLarge(12_288, 12_288));
}

#[test]
fn heic_is_refused_by_name() {
    let refusal = decode(b"\0\0\0\x18ftypheic\0\0\0\0", MEMORY).unwrap_err();
    assert!(refusal.to_string().starts_with("HEIC pictures are not read"));
}

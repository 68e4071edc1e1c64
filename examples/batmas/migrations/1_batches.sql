CREATE TABLE public.batches (
    material text NOT NULL,
    plant    text NOT NULL,
    batch    text NOT NULL,
    PRIMARY KEY (material, plant, batch)
);

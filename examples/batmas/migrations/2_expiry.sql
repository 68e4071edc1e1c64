ALTER TABLE public.batches
    ADD expiry_date text,
    ADD serials     jsonb NOT NULL DEFAULT '{}'; -- by sender, the time stamp of the newest IDoc that set expiry_date
